import re

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from config.runtime.wording import languages, words_in
from protocol.card import Space, stamped
from protocol.core.steps import Sent
from protocol.failure import Cause, Failure
from protocol.foreign import markdown
from protocol.relay import cards, deeds
from protocol.relay.rules import decide
from protocol.team import ENGLISH
from protocol.tools import Deed, Ending
from protocol.wording import Phrase
from tests.relay.cases import after, opened

PIECES = [
    *(
        "word ",
        "汉字",
        "🚀",
        "\n",
        "\n\n",
        "**b** ",
        "`c` ",
        "```\n",
        "> ",
        "# ",
        "- ",
        "| a | b |\n|-|-|\n",
        "<b>",
    ),
    *(
        "[l](https://a.example) ",
        "READY_FOR_BUILD: true\n",
        "PASS_TO @x (TASK_ID=T1)\n",
        "PASS\\_TO",
        "---\n",
    ),
]
runs = st.tuples(st.sampled_from(PIECES), st.sampled_from([1, 1, 1, 3, 120, 900]))
prose = st.lists(runs, max_size=4).map(lambda runs: "so " + "".join(piece * times for piece, times in runs))
questions = st.sampled_from([None, "Which one?", "问" * 399 + "？", "🚀" * 199 + "?"])
reports = st.fixed_dictionaries(
    {
        "conclusions": st.lists(prose, min_size=1, max_size=3),
        "evidence": st.lists(prose, max_size=6),
        "next_steps": st.lists(prose, max_size=4),
        "deliverable": prose.map("Work ".__add__),
        "question": questions,
        "ready_for_build": st.booleans(),
        "ready_for_render": st.sampled_from([None, True]),
    }
)
failures = st.builds(lambda cause, detail: Failure(cause=cause, detail=detail), st.sampled_from(Cause), prose)
seeded = settings(derandomize=True, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck))


def assert_sendable(card):
    length = len(card.text.plain.encode("utf-16-le")) // 2
    assert length + len(" (resent)") <= (1024 if card.file else 4096)
    assert all(0 <= mark.offset < mark.offset + mark.length <= length for mark in card.text.marks)


@seeded
@given(
    outcome=reports | failures, request=prose, language=st.sampled_from(list(languages())), left=st.booleans()
)
def test_any_outcome_makes_cards_that_fit_with_their_control_lines_whole(outcome, request, language, left):
    case, turn = after(opened(request), "brain", outcome)
    move, words = decide(case, turn, allowance_left=left), words_in(language)
    fields = outcome if isinstance(outcome, dict) else {}
    done = cards.done(case, turn, move, words)
    fates = (Sent(), None, Failure(cause=Cause.TELEGRAM, detail=request))
    summaries = [cards.summary(case, turn, move, fate, words) for fate in fates]

    for card in (done, *summaries):
        assert_sendable(card)
        assert (fields.get("question") or "") in card.text.plain
    assert_sendable(cards.ack(case, turn.dispatch, words))
    assert done.text.plain.startswith("[Brain] DONE · T12\n")
    assert re.findall(r"(?:READY_FOR_|PASS_TO|TASK_ID).*", done.text.plain) == [
        "TASK_ID: T12",
        f"READY_FOR_BUILD: {str(fields.get('ready_for_build', False)).lower()}",
        *(["READY_FOR_RENDER: true"] if fields.get("ready_for_render") else []),
        "PASS_TO @router_bot (TASK_ID=T12)",
    ]
    assert done.text.plain.endswith("(TASK_ID=T12)")
    assert not any(re.search("READY_FOR_|PASS_TO", card.text.plain) for card in summaries)
    if done.file and fields:
        assert done.file.content.decode() == fields["deliverable"].strip() + "\n"


@seeded
@given(lengths=st.lists(st.sampled_from([1, 50, 400, 1500]), min_size=4, max_size=12))
def test_the_two_cards_and_their_files_hold_everything(lengths):
    items = [f"item {n} " + "word " * length + "end" for n, length in enumerate(lengths)]
    fields = {
        "deliverable": items[0],
        "conclusions": items[1:3],
        "evidence": items[3::2],
        "next_steps": items[4::2],
    }
    case, turn = after(opened(), "builder", fields)
    move, words = decide(case, turn, allowance_left=True), words_in(ENGLISH)
    done = cards.done(case, turn, move, words)
    sent = Sent(text=done.text.plain, file=done.file and done.file.name)
    both = (done, cards.summary(case, turn, move, sent, words))
    whole = "".join(card.text.plain + (card.file.content.decode() if card.file else "") for card in both)
    assert all(item in whole for item in items)
    assert "READY_FOR" not in whole


@seeded
@given(outcome=reports, language=st.sampled_from(list(languages())))
def test_a_stamp_fits_any_card_that_asks_and_cuts_nothing(outcome, language):
    case, turn = after(opened(), "brain", outcome | {"ready_for_build": True})
    move, words = decide(case, turn, allowance_left=False), words_in(language)
    said = Phrase.of("stamp.declined", name="🚀" * 64)
    for card in (cards.done(case, turn, move, words), cards.summary(case, turn, move, None, words)):
        text = stamped(card, said, words, is_caption=bool(card.file))
        assert_sendable(card.but(text=text))
        assert said.said(words, 24) in text.plain.split("\n")
        kept = set(card.text.plain.split("\n")) - {card.invitation, *card.afterwards}
        assert kept <= set(text.plain.split("\n"))


def test_what_ran_is_counted_truly_and_scripts_are_only_named():
    script = "import csv\nprint(sum(1 for _ in open('a.csv')))"
    done = (
        Deed(what="send_mail", ending=Ending.REJECTED, by="Olga"),
        Deed(what="place_order", ending=Ending.DONE, by="Olga"),
        Deed(what="ls", ending=Ending.EXITED, exit=0),
        Deed(what=f"python - <<'EOF'\n{script}\nEOF", ending=Ending.EXITED, exit=1),
        Deed(what=f'cd out && python -c "{script}"', ending=Ending.EXITED, exit=0),
    )
    assert deeds.listed(done, Space(240, 3), words_in(ENGLISH)).plain.splitlines() == [
        "Ran (4)",
        "• place_order was approved and done (operator: Olga)",
        "• python (a script) ended with 1",
        "• cd out && python (a script) ended with 0",
        "…and 1 more",
        "Not run (1)",
        "• send_mail was rejected (operator: Olga)",
    ]


def test_a_table_that_is_wider_than_a_phone_becomes_a_list():
    table = "| Week | Channel | Message |\n|-|-|-|\n|1|Mail|The *new* range is here|\n|2| |Last days|\n"
    text = markdown(f"Plan\n{table}\nEnd")
    assert text.plain == (
        "Plan\n\nWeek: 1\nChannel: Mail\nMessage: The new range is here\n\nWeek: 2\nMessage: Last days\n\nEnd"
    )
    assert [mark.type for mark in text.marks] == ["bold", "italic", "bold"]
    assert "产品: 保温杯" in markdown("> | 产品 | 卖点 |\n> |-|-|\n> | 保温杯 | " + "长" * 15 + " |").plain
    assert [mark.type for mark in markdown("| a | b |\n|-|-|\n| 1 | 2 |").marks] == ["pre"]
    assert table.strip() in markdown(f"```\n{table}```").plain


def test_a_guess_is_marked_in_the_cards_language_but_code_stays_as_it_is():
    prose = "Assumption: 三月。`Assumption: x`\n```\nAssumption: y\n```"
    assert words_in("zh").localised(prose) == prose.replace("Assumption: ", "假设：", 1)
    assert words_in(ENGLISH).localised(prose) == prose
