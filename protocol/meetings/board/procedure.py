"""The way of a request through the board. Each stage is a round of the procedure."""

from protocol.chat import Person
from protocol.core.questions import APPROVE, REJECT
from protocol.core.steps import Procedure, since
from protocol.meetings.board.explore import explore
from protocol.meetings.board.forms import Intent, Sorting
from protocol.meetings.board.hearing import hearing
from protocol.meetings.board.review import review
from protocol.meetings.board.state import CHAIR, SEATS, Board, Motion, Stage
from protocol.meetings.deciding import choose, close, decision, positions
from protocol.meetings.errands import Work
from protocol.meetings.kinds import MeetingKind, held
from protocol.meetings.meeting import Rules
from protocol.meetings.minutes import phrase
from protocol.meetings.room import Room, Turn

BOLD, CAUTIOUS, MORE = "bold", "cautious", "more"


def board(room: Room[Board]) -> Procedure[Board | None]:
    match room.meeting.stage, room.meeting.motion:
        case Stage.SORT, _:
            return (yield from _sort(room))
        case Stage.EXPLORE, _:
            return (yield from explore(room))
        case Stage.REVIEW, _:
            return (yield from review(room))
        case Stage.APPROVAL, Motion() as motion:
            return (yield from _approve(room, motion))
        case Stage.VOTE, Motion() as motion:
            return (yield from _vote(room, motion))
    return (yield from hearing(room))


# The chair sorts the request


def route(sorting: Sorting, rules: Rules) -> Stage:
    if sorting.intent_category in (Intent.NEW_CATEGORY, Intent.COMPLEX_STRATEGY):
        return Stage.EXPLORE
    if sorting.high_risk or (sorting.stake is not None and sorting.stake > rules.hearing_above):
        return Stage.HEARING
    return Stage.REVIEW


def _sort(room: Room[Board]) -> Procedure[Board]:
    """/review has chosen its way, and needs the chair only to tell a TECH_FIX."""

    def way(sorting: Sorting) -> Stage:
        return Stage.REVIEW if room.meeting.name == "review" else route(sorting, room.meeting.rules)

    sorting = yield from room.needs(
        Turn(CHAIR, "sort", Sorting, phrase("title.sort"), findings=lambda s: [phrase(f"board.to_{way(s)}")])
    )
    return room.update(stage=way(sorting), intent=sorting.intent_category)


# A person decides


def _approve(room: Room[Board], motion: Motion) -> Procedure[Board | None]:
    card = yield from room.card_with_minutes(*motion.card)
    choice = yield from choose(room, card, (APPROVE, REJECT))
    yield from _decide(room, motion, choice.name, choice.by)
    return None


def _vote(room: Room[Board], motion: Motion) -> Procedure[Board | None]:
    card = yield from room.card_with_minutes(*motion.card)
    choice = yield from choose(room, card, (BOLD, CAUTIOUS, REJECT, MORE))
    if choice.name == MORE:
        return room.update(stage=Stage.HEARING)
    cautious = motion.cautious
    options = (motion.headline, cautious.headline if cautious else _amended(motion.changes, motion.headline))
    overruled = motion.dissent if choice.name == BOLD else positions(room.last_of("cgo"))
    chosen = cautious if cautious and choice.name == CAUTIOUS else motion
    yield from _decide(room, chosen.but(options=options, dissent=overruled), choice.name, choice.by)
    return None


def _decide(room: Room[Board], motion: Motion, outcome: str, by: Person) -> Procedure[None]:
    changes, plan = motion.changes if outcome == CAUTIOUS else (), motion.plan or motion.headline
    headline = _amended(changes) or motion.headline
    # Wherever the action is cut short, a headline says more than the start of a plan.
    lead = (headline,) if plan != headline and (yield from since(2)) else changes
    decided = decision(
        room,
        outcome,
        _amended(lead, plan),
        go_back_if=motion.go_back_if,
        decided_by=by,
        options=motion.options,
        dissent=motion.dissent,
        assumptions=motion.assumptions,
    )
    said = [phrase("board.decided", outcome=phrase(f"outcome.{outcome}"), name=by.name, plan=headline)]
    if changes:
        said.append(phrase("board.amends"))
    if motion.go_back_if:
        said.append(phrase("council.go_back", condition=motion.go_back_if))
    work = None if outcome == REJECT else Work(headline=headline, plan=plan, changes=changes)
    yield from close(room, decided, said, work)


def _amended(changes: tuple[str, ...], plan: str = "") -> str:
    """The changes come first, or wherever this is cut short it would read as the bold plan."""
    return f"{' · '.join(changes)}\n\n{plan}".strip()


BOARD = [
    MeetingKind(name, 2, Board, held(board), (CHAIR, *SEATS))
    for name in ("meeting", "explore", "review", "hearing")
]
