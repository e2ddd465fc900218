import pytest

from config.runtime.wording import vocabulary_of
from protocol.grammar import Command, Parameters, Request
from protocol.team import Agent, Role, Team
from tests.protocol.test_grammar import parse

TEAM = Team(
    agents=(
        Agent(name="router", role=Role.ROUTER, username="router_bot"),
        Agent(name="brain", role=Role.BRAIN),
    )
)
VOTE, APPROVAL = ("bold", "cautious", "reject", "more"), ("approve", "reject")


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("/review sell it --budget 2", Command("review", Parameters(budget=2), "sell it")),
        ("/hearing@router_bot 500 bottles", Command("hearing", text="500 bottles")),
        ("@router_bot Review: sell it", Command("review", text="sell it")),
        ("＠router_bot评审：上架水杯", Command("review", text="上架水杯")),
        ("@router_bot review the plan: twice", Request("review the plan: twice")),
        ("@Brain review: the plan", Request("review: the plan", "brain")),
        ("review: the plan", None),
        ("/review@other_bot it", None),
        ("/dispute t12 the freight", Command("dispute", Parameters(task="T12"), "the freight")),
        ("/dispute 12 shops or one", Command("dispute", text="12 shops or one")),
        ("/version T12 2", Command("version", Parameters(task="T12"), "2")),
        ("/debate\nOne.\nTwo.", Command("debate", text="\nOne.\nTwo.")),
        ("/meeting", Command("meeting")),
    ],
)
def test_what_starts_a_meeting(text, meaning):
    assert parse(text, TEAM) == meaning


@pytest.mark.parametrize(
    ("text", "choices", "choice"),
    [
        ("Bold!", VOTE, "bold"),
        ("2", VOTE, "cautious"),
        ("稳健方案，谢谢", VOTE, "cautious"),
        ("补充：退货率呢？", VOTE, "more"),
        ("reject, too dear", VOTE, "reject"),
        ("yes", VOTE, None),
        ("bold?", VOTE, None),
        ("1.5 is the cost", VOTE, None),
        ("more stock is needed", VOTE, None),
        ("3, 4 or 5 days", VOTE, None),
        ("yes please", APPROVAL, "approve"),
        ("不行", APPROVAL, "reject"),
        ("approve, if it is cheaper", APPROVAL, None),
    ],
)
def test_a_typed_reply_stands_for_a_button(text, choices, choice):
    assert vocabulary_of().choice_in(text, choices) == choice
