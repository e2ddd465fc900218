"""How a meeting turns to a person, and how it ends."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from protocol.chat import Person
from protocol.failure import Cause, Failure
from protocol.grammar import choice_in
from protocol.ledger import Decision, Position
from protocol.mail import Letter
from protocol.meetings import cards
from protocol.meetings.clerk import Drawing, M
from protocol.meetings.errands import Archive, Enter, HandOver, Started, Work
from protocol.meetings.meeting import REMEMBERED
from protocol.meetings.minutes import Entry, Phrase, phrase
from protocol.meetings.sitting import Sitting, Undecided
from protocol.memory.errands import Suggest
from protocol.memory.rules import Cost, Lesson, Source
from protocol.steps import Audience, Done, Listen, Procedure, Status, Wait
from protocol.units import DAY
from protocol.wording import day_of

PATIENCE = 7 * DAY
APPROVE, REJECT = "approve", "reject"

_OUTLAST_A_ROUND = (
    "record",
    "entries",
    "spent",
    "budget",
    "span",
    "deadline",
    "documents",
    "unread",
    "absent",
)


@dataclass(frozen=True)
class Choice:
    name: str
    by: Person


def hold(play: Callable[[Sitting[M]], Procedure[M | None]], meeting: M) -> Procedure[M | None]:
    """Plays one round. However it stops, the group is told and the minutes are kept."""
    room = Sitting(meeting)
    try:
        if (yield from play(room)) is None:
            return None
    except Undecided as stop:
        if stop.for_good:
            yield from room.show((yield from room.card_with_minutes(phrase("undecided.why", why=stop.why))))
            return None
        yield from room.adjourn(stop.why)
        room.meeting = meeting.but(**{name: getattr(room.meeting, name) for name in _OUTLAST_A_ROUND})
    yield from room.errand(Archive(subject=meeting.subject, entries=room.meeting.record), Done)
    new = room.meeting.entries - meeting.entries
    return room.update(record=room.meeting.record[-REMEMBERED - new :])


def choose(room: Sitting[Any], card: Drawing, choices: tuple[str, ...]) -> Procedure[Choice]:
    """The requester or an operator decides, by a button or a typed reply."""
    letter = yield from _put(room, card, choices)
    choice = Choice(choice_in(letter.text, choices) or "", letter.sender)
    said = phrase("chose", name=choice.by.name, choice=Phrase(key=f"button.{choice.name}"))
    room.enter(Entry(findings=(said,)))
    return choice


def inquire(room: Sitting[Any], question: Phrase) -> Procedure[Letter]:
    """Any member may answer, and the answer enters the record."""
    room.enter(Entry(findings=(question,)))
    return (yield from _put(room, partial(cards.notice, room.meeting, question, rings=True), ()))


def decision(room: Sitting[Any], outcome: str, action: str, **more: Any) -> Decision:
    meeting = room.meeting
    return Decision(
        task=meeting.task,
        meeting=meeting.name,
        question=meeting.subject,
        outcome=outcome,
        action=action,
        positions=positions(room.last_of(*meeting.seats)),
        **more,
    )


def positions(entries: Iterable[Entry]) -> tuple[Position, ...]:
    return tuple(Position(seat=entry.seat or "", label=entry.by, text=entry.text) for entry in entries)


def close(
    room: Sitting[Any], decided: Decision, said: Sequence[Phrase], work: Work | None = None
) -> Procedure[None]:
    """`said` starts with the outcome. `work` goes on as a relay task."""
    meeting = room.meeting
    entered = yield from room.errand(
        Enter(decision=decided, review_after=meeting.rules.review_after), Decision
    )
    day = day_of(entered.review_at, meeting.call.terms.timezone)
    card = yield from room.card_with_minutes(
        *said,
        *(phrase("dissent", seat=each.label, position=each.text) for each in decided.dissent),
        phrase("practised" if entered.is_practice else "entered", id=entered.id, day=day),
        *([phrase("handed_over")] if work else []),
    )
    # After a cancel while it is parked, the decision stands and no work starts.
    if (yield from _is_shown(room, card)) and work:
        yield from room.errand(HandOver(work=work, decision=entered, documents=meeting.documents), Started)


def draw_lesson(room: Sitting[Any], text: str, industry: str = "") -> Procedure[None]:
    if text.strip():
        origin = room.meeting.task
        lesson = Lesson(text=text, source=Source.DEBATE, cost=Cost.LOW, origin=origin, industry=industry)
        yield from room.errand(Suggest(lesson=lesson), Done)


def post(room: Sitting[Any], card: Drawing, choices: tuple[str, ...] = ()) -> Procedure[None]:
    """Nothing else happens before the group has seen it."""
    while not (yield from _is_shown(room, card, choices)):
        yield from room.stop_for(Cause.CANCELLED)


def _is_shown(room: Sitting[Any], card: Drawing, choices: tuple[str, ...] = ()) -> Procedure[bool]:
    """The meeting is parked while the Router cannot post. False on a cancel."""
    while isinstance(posted := (yield from room.show(card, choices)), Failure):
        room.update(deadline=None)
        if not room.hear((yield from Wait(room.step("parked"), Status.PARKED, trouble=posted))):
            return False
    return True


def _put(room: Sitting[Any], card: Drawing, choices: tuple[str, ...]) -> Procedure[Letter]:
    """Gives the letter that answers the card. The clock stops meanwhile, and the topic is free."""
    answer = None
    while answer is None:
        yield from room.listen()  # what came before the card is no answer to it
        yield from post(room, card, choices)
        room.update(deadline=None)
        answer = yield from _await_answer(room, choices)
    room.renew(answer)
    return answer


def _await_answer(room: Sitting[Any], choices: tuple[str, ...]) -> Procedure[Letter | None]:
    """None where the meeting was adjourned meanwhile, and the card is to be put again."""
    meeting, requester = room.meeting, room.meeting.call.sender
    mail = yield from Listen(room.step("mail"))
    lapse, reminder = mail.at + PATIENCE, mail.at + meeting.call.terms.reminder
    while room.hear(mail):
        if answer := next((each for each in mail.letters if _answers(each, choices, requester)), None):
            return answer
        if mail.letters:
            yield from room.tell(phrase(f"undecided.{choices[0]}", name=requester.name))
        elif mail.at >= lapse:
            again = phrase("reopen", task=meeting.task)
            reply = yield from room.adjourn(phrase("stop.lapsed"), Status.LAPSED, again)
            return None if choices else reply
        elif mail.at >= reminder:
            reminder = lapse
            said = phrase("reminder", name=requester.name, subject=meeting.subject, task=meeting.task)
            yield from room.tell(said, rings=True)
        mail = yield from Wait(room.step("wait"), Status.WAITING, until=min(reminder, lapse))
    yield from room.stop_for(Cause.CANCELLED)
    return None


def _answers(letter: Letter, choices: tuple[str, ...], requester: Person) -> bool:
    return not choices or (
        Audience.DECIDERS.includes(letter, requester) and bool(choice_in(letter.text, choices))
    )
