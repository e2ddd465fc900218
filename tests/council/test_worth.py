"""Does a council beat one answer?"""

import pytest

from config.runtime.wording import words_in
from protocol.chat import Person
from protocol.ledger.decisions import Decision, Position, Review
from protocol.ledger.worth import finding, worth
from protocol.spend import Spend

SEATS = {"strategist": "Strategist", "delivery": "Delivery", "red_team": "Red Team"}


def council(rejected="Raise", result=None, **changes):
    """Two seats of three chose Raise blind."""
    marks = {"right": ("red_team",), "wrong": ("strategist",)}
    return Decision(
        task="T1",
        meeting="council",
        question="Raise?",
        outcome="decided",
        action="Act",
        options=(f"{rejected}: it loses",),
        tally={"Raise": ("strategist", "delivery"), "Hold": ("red_team",)},
        positions=tuple(Position(seat=seat, label=label, text="Words") for seat, label in SEATS.items()),
        review=result and Review(result=result, by=Person(id=1, name="Ann"), at=0, **marks),
        cost=Spend(dollars=0.2),
    ).but(**changes)


def test_what_the_clash_changed_who_was_right_and_the_cost():
    decisions = [
        council(result="win"),
        council(result="lose", cost=Spend(dollars=0.6)),
        council(cost=None),
        council("Hold", "partial"),
        council(tally={"Raise": ("strategist",), "Hold": ("red_team",)}),
        council(meeting="hearing", tally={}),
    ]
    assert list(worth(decisions, words_in("en"))) == [
        "The clash changed the blind tally’s choice in 3 of 5 councils.",
        "It settled a tied tally in 1.",
        "Where it changed the choice: won 1, lost 1, partly won 0.",
        "Where it kept the choice: won 0, lost 0, partly won 1.",
        "Right where it changed: Red Team 2 of 2 · Strategist 0 of 2",
        "A decision cost $0.30 on average, over 4.",
        "Too few to tell: that takes 10 changed choices that won or lost, and you have 2.",
    ]
    assert "样本太少" in list(worth(decisions, words_in("zh")))[-1]


def test_with_no_council_nothing_is_said():
    assert list(worth([council(meeting="hearing", tally={})], words_in("en"))) == []


def test_an_option_that_starts_like_another_is_told_from_it():
    tally = {"Raise": (), "Raise: in May": ()}
    assert [council(each, tally=tally).chosen for each in tally] == ["Raise: in May", "Raise"]


@pytest.mark.parametrize(
    ("wins", "losses", "found"),
    [(9, 0, "too_few"), (8, 2, "unclear"), (9, 1, "better"), (1, 9, "worse"), (50, 50, "unclear")],
)
def test_it_claims_no_more_than_the_outcomes_show(wins, losses, found):
    assert finding(wins, losses) == found
