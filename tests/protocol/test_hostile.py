"""Legal texts that are built to be costly. Each is so long that a quadratic rule would take minutes."""

from difflib import unified_diff

import pytest
from hypothesis import given
from hypothesis import strategies as st

from config.runtime.wording import vocabulary_of, words_in
from protocol.foreign import can_draw, markdown
from protocol.ledger.accounts import account_in, result_in
from protocol.meetings.debate.editing import diff
from protocol.meetings.trial.citations import unchecked
from protocol.memory.privacy import private_in
from protocol.memory.redaction import GAP, Redaction
from protocol.relay import cards
from protocol.relay.rules import decide
from protocol.team import ENGLISH
from tests.relay.cases import after, opened

LONG = 200_000
GROWING = {
    "table": "|a" * 300 + "a" * 1000 + "|\n" + "|-" * 300 + "|\n" + "x\n" * 850,
    "wide cell": "|" + "宽" * 1000 + "|\n|-|\n" + "行\n" * 500,
    "quoted table": "> " + "|a" * 200 + "\n> " + "|-" * 200 + "\n> x" * 400,
    "lists": "+ " * 1000 + "x",
    "numbered lists": "> 1. " * 500 + "x",
    "roots": "$" + r"\sqrt{" * 40 + "a" + "}" * 40 + "$",
    "bare roots": "$" + r"\sqrt" * 40 + " a$",
    "references": "[a] " * 300 + "\n\n[a]: https://a.example/" + "x" * 1500,
    "tildes": "a~ " * 1000 + "z",
}


def done_with(**fields):
    case, turn = after(opened(), "builder", fields)
    return cards.done(case, turn, decide(case, turn, allowance_left=True), words_in(ENGLISH))


@pytest.mark.parametrize("source", GROWING.values(), ids=GROWING)
def test_what_would_grow_is_not_drawn_and_goes_in_the_file(source):
    assert (markdown(source).plain, markdown(source).marks) == (source.strip(), ())
    assert source.strip() in done_with(deliverable=source).file.content.decode()


@pytest.mark.parametrize(
    "source",
    [
        "| Region | Units | Note |\n|---|--:|---|\n" + "| North | 1,200 | sold out in **9 days** |\n" * 60,
        "- a\n  - b\n    1. c\n" * 100,
        r"The deviation is $\sqrt{\overline{x^2} - \overline{x}^2}$, or ~5%.",
        "See [the plan][p].\n\n[p]: https://a.example/plan",
    ],
)
def test_what_people_write_is_drawn(source):
    assert can_draw(source)
    assert markdown(source).plain != source.strip()


def test_thousands_of_items_go_in_the_file_as_they_are():
    items = [f"*item {n}*" for n in range(5000)]
    assert "\n• ".join(items) in done_with(evidence=items).file.content.decode()


@pytest.mark.parametrize("piece", ["password-", "token:", "sk-", "eyJ-", "BEGIN ", "\u0301\u0316"])
def test_the_shapes_of_private_data(piece):
    assert private_in(piece * (LONG // len(piece)) + "\nshe was diagnosed with flu")


@pytest.mark.parametrize("piece", ["-", "- ", "\u0301\u0316"])
def test_redaction(piece):
    text = "Acme " + piece * (LONG // len(piece)) + " and "
    assert Redaction("Acme - - Beta").text(text + "Acme_-_-_Beta") == text + GAP


def test_an_outcomes_account():
    assert result_in("win" + " " * LONG + "at last", vocabulary_of())[1] == "at last"
    assert account_in("so" + "\n" * LONG + "it went", vocabulary_of()).lesson.endswith("it went")


def test_citations_beyond_those_that_are_looked_up_count_as_unchecked():
    cited = [f"Section {n}" for n in range(20_000)]
    assert unchecked([], ", ".join(cited), ["Section 0 and Section 19999"]) == cited[1:]


def test_a_diff_of_shuffled_lines_is_still_true():
    old = [str(n % 150) for n in range(20_000)]
    rows = diff("\n".join(old), "\n".join(reversed(old))).split("\n")
    assert [row[1:] for row in rows if row[0] in " +"] == old[::-1]


@given(*[st.lists(st.sampled_from(["", "a", "b", "c", "d"]), min_size=1, max_size=20)] * 2)
def test_any_other_diff_is_the_usual_one(old, new):
    usual = list(unified_diff(old, new, n=1, lineterm=""))[2:]
    assert diff("\n".join(old), "\n".join(new)) == "\n".join(usual)
