"""/review: one proposal, three reviews at once, and a matrix that code reads."""

from dataclasses import dataclass
from functools import partial

from protocol.core.questions import APPROVE
from protocol.core.steps import Procedure, since
from protocol.meetings.board import cards
from protocol.meetings.board.arithmetic import profit
from protocol.meetings.board.forms import CostReview, Intent, Opinion, Proposal, RiskReview, TechReview
from protocol.meetings.board.state import REVIEWERS, SEATS, Board, Motion, Stage
from protocol.meetings.briefing import rotated
from protocol.meetings.deciding import close, decision, inquire
from protocol.meetings.errands import Work
from protocol.meetings.meeting import Rules
from protocol.meetings.minutes import phrase
from protocol.meetings.room import Room, Turn
from protocol.wording import Phrase


@dataclass(frozen=True)
class Matrix:
    """None is an absent reviewer."""

    cost: CostReview | None
    risk: RiskReview | None
    tech: TechReview | None
    tests_profit: bool

    @property
    def opinions(self) -> list[Opinion]:
        return [each.verdict for each in (self.cost, self.risk, self.tech) if each]

    @property
    def margin(self) -> float | None:
        return profit(self.cost) if self.cost else None

    @property
    def lacks_figures(self) -> bool:
        return self.tests_profit and self.cost is not None and self.margin is None

    def clears(self, rules: Rules) -> bool:
        if not (self.risk and self.tech and self.opinions.count(Opinion.APPROVE) == len(REVIEWERS)):
            return False
        pays = not self.tests_profit or (self.margin is not None and self.margin > rules.profit_above)
        return pays and self.risk.risk_score <= rules.risk_at_most and self.tech.tech_ready

    @property
    def said(self) -> Phrase:
        return phrase(
            "board.matrix",
            profit=cards.amount("percent", self.margin) if self.tests_profit else phrase("board.untested"),
            risk=self.risk and f"{self.risk.risk_score}/5",
            tech=self.tech and phrase("board.ready" if self.tech.tech_ready else "board.not_ready"),
            approvals=self.opinions.count(Opinion.APPROVE),
            vetoes=self.opinions.count(Opinion.VETO),
        )


def judge(matrix: Matrix, review: int, rules: Rules) -> Stage:
    if matrix.clears(rules):
        return Stage.APPROVED
    if matrix.opinions.count(Opinion.VETO) >= rules.vetoes or review >= rules.reviews:
        return Stage.HEARING
    return Stage.REVIEW


def review(room: Room[Board]) -> Procedure[Board | None]:
    number, rules = room.meeting.round, room.meeting.rules
    tests_profit = room.meeting.intent is not Intent.TECH_FIX
    policy = yield from room.policy()
    facts = {"rules": rules, "tests_profit": tests_profit, "policy": policy}

    objections = rotated(room.last_of(*REVIEWERS), number)
    title = phrase("title.proposal", number=number)
    proposal = yield from room.needs(Turn("cgo", "propose", Proposal, title, shown=objections, facts=facts))

    title = phrase("title.review", number=number)
    turn = partial(Turn, title=title, shown=room.last_of("cgo"), facts=facts)
    costing = turn("coo", "review_cost", CostReview)
    cost, risk, tech = yield from room.at_once(
        costing, turn("cro", "review_risk", RiskReview), turn("cto", "review_tech", TechReview)
    )
    room.check_quorum(*SEATS)
    matrix = Matrix(cost, risk, tech, tests_profit)
    if cost and matrix.lacks_figures and not room.meeting.asked_for_figures:
        yield from inquire(room, cards.missing_figures(cost, room.meeting.call.sender.name))
        room.update(asked_for_figures=True)
        matrix = Matrix((yield from room.speak(costing)), risk, tech, tests_profit)
        room.check_quorum(*SEATS)

    stage, motion = judge(matrix, number, rules), Motion.of(proposal)
    then = f"board.then_{stage}"
    if stage is Stage.REVIEW and matrix.lacks_figures and (yield from since(2)):
        stage, then = Stage.HEARING, "board.then_unpriced"  # no revision of the proposal could pass
    if stage is Stage.APPROVED:
        approved = decision(
            room, APPROVE, motion.plan, options=(motion.headline,), assumptions=motion.assumptions
        )
        said = phrase("board.cleared", plan=motion.headline), matrix.said
        yield from close(room, approved, said, Work(headline=motion.headline, plan=motion.plan))
        return None
    yield from room.announce(phrase(then, matrix=matrix.said))
    return room.update(stage=stage, round=number + 1 if stage is Stage.REVIEW else 1, motion=motion)
