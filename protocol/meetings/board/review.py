"""/review: one proposal, three reviews at once, and a matrix that code reads."""

from dataclasses import dataclass
from functools import partial

from protocol.meetings.board import cards
from protocol.meetings.board.arithmetic import profit
from protocol.meetings.board.forms import (
    CostReview,
    Intent,
    Proposal,
    Review,
    RiskReview,
    TechReview,
    Verdict,
)
from protocol.meetings.board.state import REVIEWERS, SEATS, Board, Motion, Room, Stage
from protocol.meetings.briefing import rotated
from protocol.meetings.deciding import (
    APPROVE,
    close,
    decision,
    inquire,
)
from protocol.meetings.errands import ReadPolicy, Work
from protocol.meetings.meeting import Rules
from protocol.meetings.minutes import phrase
from protocol.meetings.policy import Policy
from protocol.meetings.sitting import Turn
from protocol.steps import Procedure


@dataclass(frozen=True)
class Matrix:
    """None is what an absent reviewer, or a missing figure, left open."""

    verdicts: tuple[Verdict, ...]
    profit: float | None
    risk: int | None
    tech_ready: bool | None
    tests_profit: bool = True

    def clears(self, rules: Rules) -> bool:
        pays = not self.tests_profit or (self.profit is not None and self.profit > rules.profit_above)
        is_safe = self.risk is not None and self.risk <= rules.risk_at_most
        consensus = self.verdicts.count(Verdict.APPROVE) == len(REVIEWERS)
        return pays and is_safe and bool(self.tech_ready) and consensus


def judge(matrix: Matrix, review: int, rules: Rules) -> Stage:
    if matrix.clears(rules):
        return Stage.APPROVED
    if matrix.verdicts.count(Verdict.VETO) >= rules.vetoes or review >= rules.reviews:
        return Stage.HEARING
    return Stage.REVIEW


def review(room: Room) -> Procedure[Board | None]:
    number, rules = room.meeting.round, room.meeting.rules
    tests_profit = room.meeting.intent is not Intent.TECH_FIX
    policy = yield from room.errand(ReadPolicy(), Policy)
    facts = {"rules": rules, "tests_profit": tests_profit, "policy": policy}

    objections = rotated(room.last_of(*REVIEWERS), number)
    title = phrase("title.proposal", number=number)
    proposal = yield from room.needs(Turn("cgo", "propose", Proposal, title, hears=objections, facts=facts))

    title = phrase("title.review", number=number)
    review = partial(Turn, title=title, hears=room.last_of("cgo"), facts=facts)
    costing = review("coo", "review_cost", CostReview)
    cost, risk, tech = yield from room.at_once(
        costing, review("cro", "review_risk", RiskReview), review("cto", "review_tech", TechReview)
    )
    room.check_quorum(*SEATS)
    if tests_profit and cost and profit(cost) is None and not room.meeting.asked_for_figures:
        yield from inquire(room, cards.missing_figures(cost, room.meeting.call.sender.name))
        room.update(asked_for_figures=True)
        cost = yield from room.speak(costing)
        room.check_quorum(*SEATS)

    reviews: list[Review] = [each for each in (cost, risk, tech) if each]
    matrix = Matrix(
        verdicts=tuple(each.verdict for each in reviews),
        profit=cost and profit(cost),
        risk=risk and risk.risk_score,
        tech_ready=tech and tech.tech_ready,
        tests_profit=tests_profit,
    )
    stage, motion = judge(matrix, number, rules), Motion.of(proposal)
    found = cards.matrix(matrix.verdicts, matrix.profit, matrix.risk, matrix.tech_ready, tests_profit)
    if stage is Stage.APPROVED:
        approved = decision(
            room, APPROVE, motion.plan, options=(motion.headline,), assumptions=motion.assumptions
        )
        said = phrase("board.cleared", plan=motion.headline), found
        yield from close(room, approved, said, Work(headline=motion.headline, plan=motion.plan))
        return None
    yield from room.announce(phrase(f"board.then_{stage}", matrix=found))
    return room.update(stage=stage, round=number + 1 if stage is Stage.REVIEW else 1, motion=motion)
