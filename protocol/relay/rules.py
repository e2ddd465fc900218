"""What follows a report."""

from dataclasses import dataclass
from enum import StrEnum

from protocol.core.steps import Status
from protocol.failure import Cause, Failure
from protocol.mail import Wish
from protocol.relay.case import Case, Dispatch, Turn
from protocol.relay.checks import falls_short
from protocol.relay.report import Report
from protocol.team import Agent, Role


class Then(StrEnum):
    CANCEL = "cancel"
    REPLY = "reply"  # a member wrote meanwhile
    FAIL = "fail"
    FALL_SHORT = "fall_short"  # of its checks, or of being published
    ASK = "ask"
    GATE = "gate"
    ADVANCE = "advance"
    DISPUTE = "dispute"  # the handoff is to a meeting
    OFFER = "offer"  # a handoff that needs a person's yes
    FINISH = "finish"
    LAPSE = "lapse"


_RESTS_AS = {
    Then.CANCEL: Status.CANCELLED,
    Then.FAIL: Status.FAILED,
    Then.FALL_SHORT: Status.FAILED,
    Then.FINISH: Status.FINISHED,
    Then.LAPSE: Status.LAPSED,
}


@dataclass(frozen=True)
class Move:
    then: Then
    dispatch: Dispatch  # the handoff if one is due, else the last dispatch: what a yes or a /retry runs
    disputed: Agent | None = None  # whose work the report disputes

    @property
    def status(self) -> Status:
        return _RESTS_AS.get(self.then, Status.WAITING)

    @property
    def asks(self) -> bool:
        return self.then in (Then.ASK, Then.OFFER)

    @property
    def goes_on(self) -> bool:
        return self.then in (Then.ADVANCE, Then.DISPUTE, Then.REPLY)


def decide(case: Case, turn: Turn, *, allowance_left: bool) -> Move:
    move = _by_the_report(case, turn, allowance_left)
    if not case.mail:
        return move
    return Move(Then.CANCEL if case.mail[-1].wish is Wish.CANCEL else Then.REPLY, move.dispatch)


def _by_the_report(case: Case, turn: Turn, allowance_left: bool) -> Move:
    """The first row that matches decides."""
    report, dispatch = turn.outcome, turn.dispatch
    if isinstance(report, Failure):
        return Move(Then.CANCEL if report.cause is Cause.CANCELLED else Then.FAIL, dispatch)
    if report.question:
        return Move(Then.ASK, dispatch)
    if report.disputes and report.disputes != dispatch.agent.name:
        return Move(
            Then.DISPUTE if allowance_left else Then.OFFER, dispatch, case.terms.team.find(report.disputes)
        )
    if (target := _wanted(case, dispatch, report)) is None:
        is_held_up = turn.shipment and turn.shipment.is_held_up
        return Move(Then.FALL_SHORT if is_held_up or falls_short(turn.findings) else Then.FINISH, dispatch)
    handoff = Dispatch(agent=target, by=dispatch.agent.label, reply_to=dispatch.reply_to)
    if case.is_closed_to(target):
        return Move(Then.GATE, handoff)
    return Move(Then.ADVANCE if allowance_left else Then.OFFER, handoff)


def _wanted(case: Case, dispatch: Dispatch, report: Report) -> Agent | None:
    """Whom a report hands off to: the agent that it names, else one that Brain has declared ready."""
    team = case.terms.team
    if report.pass_to and report.pass_to != dispatch.agent.name:
        return team.find(report.pass_to)
    if dispatch.agent.role is not Role.BRAIN:
        return None
    candidates = (dispatch.meant_for, *team.having(Role.BUILDER), *team.having(Role.RENDERER))
    return next((agent for agent in candidates if agent and agent.role in case.open_gates), None)
