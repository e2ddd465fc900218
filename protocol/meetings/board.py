"""/meeting, /explore, /review and /hearing: the board. Each stage is a round of the procedure."""

from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from string import ascii_uppercase

from protocol.chat import Person
from protocol.ledger import Position
from protocol.meetings import board_cards
from protocol.meetings.arithmetic import profit
from protocol.meetings.board_forms import (
    CostReview,
    Feasibility,
    Figures,
    Intent,
    Proposal,
    Rebuttal,
    Review,
    RiskReview,
    Sorting,
    Stocktaking,
    SummingUp,
    TechReview,
    Verdict,
    View,
)
from protocol.meetings.briefing import rotated
from protocol.meetings.deciding import (
    APPROVE,
    REJECT,
    card_with_minutes,
    choose,
    close,
    decision,
    inquire,
    positions,
)
from protocol.meetings.errands import ReadPolicy, Work
from protocol.meetings.forms import Checks
from protocol.meetings.meeting import Meeting, Rules
from protocol.meetings.minutes import Phrase, phrase
from protocol.meetings.policy import Policy
from protocol.meetings.sitting import Sitting, Turn
from protocol.record import Record
from protocol.steps import Procedure

CHAIR, SEATS = "gm", ("cgo", "cro", "coo", "cto")
REVIEWERS = ("coo", "cro", "cto")
BOLD, CAUTIOUS, MORE = "bold", "cautious", "more"


class Stage(StrEnum):
    SORT = "sort"
    EXPLORE = "explore"
    APPROVAL = "approval"
    REVIEW = "review"
    HEARING = "hearing"
    VOTE = "vote"
    APPROVED = "approved"  # by the review's matrix


class Motion(Record):
    """What a person is asked to decide on."""

    headline: str
    plan: str
    card: tuple[Phrase, ...] = ()
    options: tuple[str, ...] = ()
    assumptions: tuple[str, ...] = ()
    dissent: tuple[Position, ...] = ()
    changes: tuple[str, ...] = ()  # that make the plan the cautious one


class Board(Meeting):
    stage: Stage = Stage.SORT
    round: int = 1  # of that stage
    intent: Intent | None = None
    asked_for_figures: bool = False
    motion: Motion | None = None


Room = Sitting[Board]


def board(room: Room) -> Procedure[Board | None]:
    match room.meeting.stage, room.meeting.motion:
        case Stage.SORT, _:
            return (yield from _sort(room))
        case Stage.EXPLORE, _:
            return (yield from _explore(room))
        case Stage.REVIEW, _:
            return (yield from _review(room))
        case Stage.APPROVAL, Motion() as motion:
            return (yield from _approve(room, motion))
        case Stage.VOTE, Motion() as motion:
            return (yield from _vote(room, motion))
    return (yield from _hear(room))


# The chair sorts the request


def route(sorting: Sorting, rules: Rules) -> Stage:
    if sorting.intent_category in (Intent.NEW_CATEGORY, Intent.COMPLEX_STRATEGY):
        return Stage.EXPLORE
    if sorting.high_risk or (sorting.stake is not None and sorting.stake > rules.hearing_above):
        return Stage.HEARING
    return Stage.REVIEW


def _sort(room: Room) -> Procedure[Board]:
    """/review has chosen its way, and needs the chair only to tell a TECH_FIX."""

    def way(sorting: Sorting) -> Stage:
        return Stage.REVIEW if room.meeting.name == "review" else route(sorting, room.meeting.rules)

    sorting = yield from room.needs(
        Turn(CHAIR, "sort", Sorting, phrase("title.sort"), findings=lambda s: [phrase(f"board.to_{way(s)}")])
    )
    return room.update(stage=way(sorting), intent=sorting.intent_category)


# /explore


def _explore(room: Room) -> Procedure[Board]:
    number, most = room.meeting.round, room.meeting.rules.explore_rounds
    seats = [seat for seat in room.meeting.seats if seat != CHAIR and _explores(room.meeting, seat)]
    title, facts = phrase("title.round", number=number), {"round": number, "rounds": most}
    for seat in seats:
        others = room.last_of(*(other for other in seats if other != seat))
        yield from room.speak(Turn(seat, "explore", View, title, hears=others, facts=facts))
    room.check_quorum(*seats)

    views = rotated(room.last_of(*seats), number)
    if number < most:
        stock = yield from room.needs(Turn(CHAIR, "take_stock", Stocktaking, title, hears=views, facts=facts))
        if not stock.converged:
            return room.update(round=number + 1)

    heard = dict(zip(ascii_uppercase, rotated(views, 1), strict=False))
    checks = Checks(statements=tuple(heard))
    summary = yield from room.needs(
        Turn(CHAIR, "sum_up", SummingUp, phrase("title.sum_up"), hears=list(heard.values()), checks=checks)
    )
    dissent = positions(heard[letter] for letter in summary.dissenting)
    motion = _motion(summary).but(
        card=board_cards.proposal(summary, dissent), options=summary.options, dissent=dissent
    )
    return room.update(stage=Stage.APPROVAL, motion=motion)


def _explores(meeting: Board, seat: str) -> bool:
    return seat in SEATS or Stage.EXPLORE in meeting.seats[seat].joins


def _approve(room: Room, motion: Motion) -> Procedure[Board | None]:
    card = yield from card_with_minutes(room, *motion.card)
    choice = yield from choose(room, card, (APPROVE, REJECT))
    yield from _decide(room, motion, choice.name, choice.by)
    return None


# /review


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


def _review(room: Room) -> Procedure[Board | None]:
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
        yield from inquire(room, board_cards.missing_figures(cost, room.meeting.call.sender.name))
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
    stage, motion = judge(matrix, number, rules), _motion(proposal)
    found = board_cards.matrix(matrix.verdicts, matrix.profit, matrix.risk, matrix.tech_ready, tests_profit)
    if stage is Stage.APPROVED:
        approved = decision(
            room, APPROVE, motion.plan, options=(motion.headline,), assumptions=motion.assumptions
        )
        said = phrase("board.cleared", plan=motion.headline), found
        yield from close(room, approved, said, Work(headline=motion.headline, plan=motion.plan))
        return None
    yield from room.announce(phrase(f"board.then_{stage}", matrix=found))
    return room.update(stage=stage, round=number + 1 if stage is Stage.REVIEW else 1, motion=motion)


# /hearing


def _hear(room: Room) -> Procedure[Board]:
    policy = yield from room.errand(ReadPolicy(), Policy)
    title, facts = phrase("title.hearing"), {"policy": policy}

    earlier = room.last_of(*REVIEWERS)
    attack = yield from room.speak(Turn("cgo", "attack", Proposal, title, hears=earlier))
    rebuttal = yield from room.speak(
        Turn(
            "cro",
            "rebut",
            Rebuttal,
            title,
            hears=room.last_of("cgo"),
            facts=facts,
            checks=Checks(policy=policy),
            findings=partial(board_cards.citations, policy),
        )
    )
    figures = yield from room.speak(
        Turn("coo", "figures", Figures, title, hears=room.last_of("cgo", "cro"), findings=board_cards.sums)
    )
    yield from room.speak(
        Turn("cto", "feasibility", Feasibility, title, hears=room.last_of("cgo", "cro", "coo"))
    )
    room.check_quorum(*SEATS)

    meeting = room.meeting
    motion = _motion(attack) if attack else meeting.motion or Motion(headline=meeting.subject, plan="")
    motion = motion.but(
        card=board_cards.hearing(room.last_of(*SEATS), policy, rebuttal, figures),
        changes=tuple(change for answer in (rebuttal, figures) if answer for change in answer.changes),
        dissent=positions(room.last_of("cro") + (room.last_of("coo") if figures and figures.changes else [])),
    )
    return room.update(stage=Stage.VOTE, motion=motion)


def _vote(room: Room, motion: Motion) -> Procedure[Board | None]:
    card = yield from card_with_minutes(room, *motion.card)
    choice = yield from choose(room, card, (BOLD, CAUTIOUS, REJECT, MORE))
    if choice.name == MORE:
        return room.update(stage=Stage.HEARING)
    options = (motion.headline, _with(motion.headline, motion.changes))
    overruled = motion.dissent if choice.name == BOLD else positions(room.last_of("cgo"))
    yield from _decide(room, motion.but(options=options, dissent=overruled), choice.name, choice.by)
    return None


# The end


def _decide(room: Room, motion: Motion, outcome: str, by: Person) -> Procedure[None]:
    changes = motion.changes if outcome == CAUTIOUS else ()
    decided = decision(
        room,
        outcome,
        _with(motion.plan or motion.headline, changes),
        decided_by=by,
        options=motion.options,
        dissent=motion.dissent,
        assumptions=motion.assumptions,
    )
    said = (
        phrase("board.decided", outcome=phrase(f"outcome.{outcome}"), name=by.name, plan=motion.headline),
        *(phrase("point", text=change) for change in changes[:4]),
    )
    work = None if outcome == REJECT else Work(headline=motion.headline, plan=motion.plan, changes=changes)
    yield from close(room, decided, said, work)


def _motion(proposal: Proposal) -> Motion:
    return Motion(headline=proposal.position, plan=proposal.plan, assumptions=proposal.assumptions)


def _with(plan: str, changes: tuple[str, ...]) -> str:
    return "\n".join((plan, *(f"- {change}" for change in changes))).strip()
