import pytest

from protocol.failure import Cause, Failure
from protocol.mail import Mail, Wish
from protocol.relay.rules import decide
from tests.relay.cases import after, letter, opened

READY = {"ready_for_build": True}


@pytest.mark.parametrize(
    ("plan", "agent", "outcome", "with_allowance", "without", "to"),
    [
        (READY, "brain", Failure(cause=Cause.DEADLINE), "fail", "fail", "brain"),
        (READY, "builder", Failure(cause=Cause.CANCELLED), "cancel", "cancel", "builder"),
        ({}, "brain", READY | {"question": "When?", "pass_to": "builder"}, "ask", "ask", "brain"),
        ({}, "brain", {"pass_to": "builder"}, "gate", "gate", "builder"),
        (READY, "brain", {"pass_to": "builder"}, "gate", "gate", "builder"),
        (READY, "builder", {"pass_to": "renderer", "ready_for_render": True}, "gate", "gate", "renderer"),
        ({}, "specialist", READY | {"pass_to": "builder"}, "gate", "gate", "builder"),
        ({}, "brain", READY, "advance", "offer", "builder"),
        ({}, "brain", READY | {"question": "None", "pass_to": "brain"}, "advance", "offer", "builder"),
        ({}, "brain", {"ready_for_render": True}, "advance", "offer", "renderer"),
        ({}, "brain", READY | {"pass_to": "@Specialist_bot"}, "advance", "offer", "specialist"),
        (READY, "specialist", {"pass_to": "builder"}, "advance", "offer", "builder"),
        (READY, "builder", {"pass_to": "brain"}, "advance", "offer", "brain"),
        (READY, "brain", {}, "finish", "finish", "brain"),
        (READY, "builder", READY, "finish", "finish", "builder"),
        (READY, "builder", {"pass_to": "builder"}, "finish", "finish", "builder"),
        (READY, "builder", {"pass_to": "router"}, "finish", "finish", "builder"),
    ],
)
def test_the_first_row_that_matches_decides(plan, agent, outcome, with_allowance, without, to):
    planned, _ = after(opened(), "brain", plan)
    case, turn = after(planned, agent, outcome)
    moves = [decide(case, turn, allowance_left=left) for left in (True, False)]
    assert [(move.then, move.dispatch.agent.name) for move in moves] == [(with_allowance, to), (without, to)]


@pytest.mark.parametrize("wishes", ["reply", "cancel", "reply cancel", "cancel reply"])
def test_a_persons_last_word_outranks_the_report(wishes):
    case, turn = after(opened(), "brain", READY)
    mail = Mail(at=0, letters=tuple(letter(wish=Wish(wish)) for wish in wishes.split()))
    assert decide(case.with_mail(mail), turn, allowance_left=True).then == wishes.split()[-1]
