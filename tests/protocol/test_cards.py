import re

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from config.runtime.wording import languages, words_in
from protocol.core.steps import Sent
from protocol.failure import Cause, Failure
from protocol.relay import cards
from protocol.relay.rules import decide
from protocol.team import ENGLISH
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
        "deliverable": prose,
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
