"""How a meeting turns to a person, and how it ends."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from protocol.card import Card
from protocol.chat import Person
from protocol.failure import Failure
from protocol.grammar import choice_in
from protocol.ledger import Decision, Position
from protocol.mail import Letter, Mail, Wish
from protocol.meetings import cards
from protocol.meetings.errands import Archive, Done, Enter, HandOver, Started, Work
from protocol.meetings.meeting import REMEMBERED
from protocol.meetings.minutes import Entry, Minutes, Phrase, phrase
from protocol.meetings.sitting import Adjourned, M, Sitting
from protocol.steps import Audience, Listen, Post, Procedure, Status, Wait
from protocol.units import DAY
from protocol.wording import Words, day_of

PATIENCE = 7 * DAY
APPROVE, REJECT = "approve", "reject"

Drawing = Callable[[Words], Card]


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
    except Adjourned as stop:
        undecided = phrase("undecided.why", why=stop.why)
        if stop.for_good:
            yield from _posting(room, (yield from card_with_minutes(room, undecided)))
            return None
        yield from _adjourn(room, stop, undecided, meeting)
    yield from room.errand(Archive(subject=meeting.subject, entries=room.meeting.record), Done)
    new = room.meeting.entries - meeting.entries
    return room.update(record=room.meeting.record[-REMEMBERED - new :])


def card_with_minutes(room: Sitting[Any], *said: Phrase) -> Procedure[Drawing]:
    """Its lines enter the record first, so the minutes end as the card does."""
    meeting = room.meeting
    if meeting.absent:
        said += (phrase("absentees", seats=", ".join(meeting.seats[name].label for name in meeting.absent)),)
    room.enter(Entry(title=phrase("title.card"), findings=said))
    archive = Archive(subject=meeting.subject, entries=room.meeting.record, read_back=True)
    return partial(cards.with_minutes, meeting, said, (yield from room.errand(archive, Minutes)))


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
    card = yield from card_with_minutes(
        room,
        *said,
        *(phrase("dissent", seat=each.label, position=each.text) for each in decided.dissent),
        phrase("practised" if entered.is_practice else "entered", id=entered.id, day=day),
        *([phrase("handed_over")] if work else []),
    )
    try:
        yield from post(room, card)
    except Adjourned:  # cancelled while parked: the decision stands, and no work starts
        return
    if work:
        yield from room.errand(HandOver(work=work, decision=entered, documents=meeting.documents), Started)


def post(room: Sitting[Any], card: Drawing, choices: tuple[str, ...] = ()) -> Procedure[None]:
    """Nothing else happens before the group has seen it."""
    while isinstance(posted := (yield from _posting(room, card, choices)), Failure):
        room.update(deadline=None)
        room.hear((yield from Wait(room.step("parked"), Status.PARKED, trouble=posted)))


def _posting(room: Sitting[Any], card: Drawing, choices: tuple[str, ...] = ()) -> Post:
    call = room.meeting.call
    return Post(
        room.step("card"), room.router, card, reply_to=call.place, choices=choices, audience=Audience.DECIDERS
    )


def _put(room: Sitting[Any], card: Drawing, choices: tuple[str, ...]) -> Procedure[Letter]:
    """Waits for the letter that answers the card. The clock stops, and the topic is free."""
    yield from room.listen()  # what came before the card is no answer to it
    yield from post(room, card, choices)
    room.update(deadline=None)
    mail = yield from Listen(room.step("mail"))
    lapse, reminder = mail.at + PATIENCE, mail.at + room.meeting.call.terms.reminder
    while True:
        room.hear(mail)
        if answer := next((each for each in mail.letters if _answers(room, each, choices)), None):
            _renew(room, answer)
            return answer
        if mail.letters:
            yield from room.tell(phrase(f"undecided.{choices[0]}", name=room.meeting.call.sender.name))
        elif mail.at >= lapse:
            raise Adjourned(phrase("stop.lapsed"), Status.LAPSED)
        elif mail.at >= reminder:
            reminder, meeting = lapse, room.meeting
            said = phrase(
                "reminder", name=meeting.call.sender.name, subject=meeting.subject, task=meeting.task
            )
            yield from room.tell(said, rings=True)
        mail = yield from Wait(room.step("wait"), Status.WAITING, until=min(reminder, lapse))


def _answers(room: Sitting[Any], letter: Letter, choices: tuple[str, ...]) -> bool:
    if not choices:
        return True
    return Audience.DECIDERS.includes(letter, room.meeting.call.sender) and bool(
        choice_in(letter.text, choices)
    )


def _adjourn(room: Sitting[M], stop: Adjourned, undecided: Phrase, opening: M) -> Procedure[None]:
    """Rests until /retry or a reply, which take the meeting up at the start of the round that stopped."""
    again = phrase("reopen" if stop.status is Status.LAPSED else "retry", task=opening.task)
    if stop.why == phrase("stop.budget"):
        again = phrase("retry_with_more", task=opening.task, budget=f"{2 * room.meeting.budget.dollars:g}")
    posted = yield from _posting(room, (yield from card_with_minutes(room, undecided, again)))
    trouble = posted if isinstance(posted, Failure) else None

    mail = Mail(at=0)
    while not (letters := [letter for letter in mail.letters if _reopens(letter, stop, opening)]):
        mail = yield from Wait(room.step("adjourned"), stop.status, trouble=trouble)
        for letter in mail.letters:
            room.note(letter)
        if any(each.wish is Wish.REPLY and not _reopens(each, stop, opening) for each in mail.letters):
            yield from room.tell(phrase("noted", again=again))
    kept = ("record", "entries", "spent", "budget", "span", "documents", "unread", "absent")
    room.meeting = opening.but(deadline=None, **{name: getattr(room.meeting, name) for name in kept})
    _renew(room, letters[-1])


def _reopens(letter: Letter, stop: Adjourned, meeting: M) -> bool:
    if stop.status is Status.LAPSED:
        return letter.wish is Wish.REPLY and Audience.DECIDERS.includes(letter, meeting.call.sender)
    return letter.wish is Wish.RETRY


def _renew(room: Sitting[Any], letter: Letter) -> None:
    budget = letter.terms.budget.scaled_to(letter.budget) if letter.budget else room.meeting.budget
    room.update(span=letter.deadline or room.meeting.span, budget=budget)
