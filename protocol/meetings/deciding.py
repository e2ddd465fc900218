"""How a meeting turns to a person, and how it ends."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from protocol.attachments import SHORT
from protocol.core import stamps
from protocol.core.questions import PATIENCE, Choice, Question
from protocol.core.steps import (
    Audience,
    Done,
    Listen,
    Post,
    Procedure,
    Started,
    Status,
    Wait,
    since,
    vocabulary,
)
from protocol.failure import Cause, Failure
from protocol.ledger.decisions import Decision, Position
from protocol.mail import Letter, Mail
from protocol.meetings import cards
from protocol.meetings.clerk import Drawing
from protocol.meetings.errands import Enter, HandOver, Work
from protocol.meetings.minutes import Entry, phrase
from protocol.meetings.room import Room
from protocol.memory.errands import Suggest
from protocol.memory.rules import Cost, Lesson, Source
from protocol.wording import Phrase, day_of

ENTER = "Enter"  # the step that gives the decision its id


def choose(room: Room[Any], card: Drawing, choices: tuple[str, ...]) -> Procedure[Choice]:
    """The requester or an operator decides, by a button or a typed reply."""
    letter = yield from _put(room, card, choices)
    choice = Choice((yield from vocabulary()).choice_in(letter.text, choices) or "", letter.sender)
    said = phrase("chose", name=choice.by.name, choice=Phrase.of(f"button.{choice.name}"))
    room.enter(Entry(findings=(said,)))
    return choice


def inquire(room: Room[Any], question: Phrase, short: int = SHORT) -> Procedure[Letter]:
    """Any member may answer, and the answer enters the record. Files that cannot be read are no answer."""
    room.enter(Entry(findings=(question,)))
    while True:
        known = room.meeting.documents
        letter = yield from _put(room, partial(cards.notice, room.meeting, question, rings=True), ())
        if letter.text or not (yield from since(2)):
            return letter
        yield from room.read_attachments(short)
        if room.meeting.documents != known:
            return letter


def decision(room: Room[Any], outcome: str, action: str, **more: Any) -> Decision:
    meeting = room.meeting
    return Decision(
        task=meeting.task,
        meeting=meeting.name,
        question=meeting.subject,
        outcome=outcome,
        action=action,
        positions=positions(room.last_of(*meeting.seats)),
        cost=meeting.spent,
        **more,
    )


def positions(entries: Iterable[Entry]) -> tuple[Position, ...]:
    return tuple(Position(seat=entry.seat or "", label=entry.by, text=entry.text) for entry in entries)


def dissent_in(decided: Decision) -> list[Phrase]:
    return [phrase("dissent", seat=each.label, position=each.text) for each in decided.dissent]


def close(
    room: Room[Any], decided: Decision, said: Sequence[Phrase], work: Work | None = None
) -> Procedure[None]:
    """`said` starts with the outcome. `work` goes on as a relay task."""
    meeting = room.meeting
    entered = yield from room.errand(
        ENTER, Enter(decision=decided, review_after=meeting.rules.review_after), Decision
    )
    day = day_of(entered.review_at, meeting.call.terms.timezone)
    card = yield from room.card_with_minutes(
        *said,
        *dissent_in(decided),
        phrase("practised" if entered.is_practice else "entered", id=entered.id, day=day),
        *([phrase("handed_over")] if work else []),
    )
    # After a cancel while it is parked, the decision stands and no work starts.
    if (yield from _shown(room, card)) and work:
        yield from room.errand(
            "HandOver",
            HandOver(
                work=work,
                decision=entered,
                documents=meeting.documents,
                forwards=tuple(each for each in meeting.remarks if each.forwarded_by),
            ),
            Started,
        )


def draw_lesson(room: Room[Any], text: str, industry: str = "") -> Procedure[None]:
    if text.strip():
        origin = room.meeting.task
        lesson = Lesson(text=text, source=Source.DEBATE, cost=Cost.LOW, origin=origin, industry=industry)
        yield from room.errand("Suggest", Suggest(lesson=lesson), Done)


def post(room: Room[Any], card: Drawing, choices: tuple[str, ...] = ()) -> Procedure[stamps.Posted]:
    """Nothing else happens before the group has seen it."""
    while not (posted := (yield from _shown(room, card, choices))):
        yield from room.stop_for(Cause.CANCELLED)
    return posted


def _shown(room: Room[Any], card: Drawing, choices: tuple[str, ...] = ()) -> Procedure[stamps.Posted | None]:
    """The meeting is parked while the Router cannot post. None on a cancel."""
    while isinstance(sent := (yield from (step := room.show(card, choices))), Failure):
        room.update(deadline=None)
        if not room.take_in((yield from Wait(room.step("parked"), Status.PARKED, trouble=sent))):
            return None
    return stamps.Posted(step, sent)


def _put(room: Room[Any], card: Drawing, choices: tuple[str, ...]) -> Procedure[Letter]:
    """Gives the letter that answers the card. The clock stops meanwhile, and the topic is free."""
    answer = None
    while answer is None:
        yield from room.listen()  # what came before the card is no answer to it
        posted = yield from post(room, card, choices)
        room.update(deadline=None)
        answer = yield from _await_answer(room, posted)
    room.renew(answer)
    return answer


def _await_answer(room: Room[Any], posted: stamps.Posted) -> Procedure[Letter | None]:
    """None where the meeting was adjourned meanwhile, and the card is to be put again."""
    meeting, requester, known = room.meeting, room.meeting.call.sender, (yield from vocabulary())
    choices = posted.post.choices

    def answer_in(mail: Mail) -> Letter | None:
        decisive = (each for each in mail.letters if Audience.DECIDERS.includes(each, requester))
        answers = (each for each in decisive if known.choice_in(each.text, choices))
        return next(answers if choices else (each for each in mail.letters if not each.follows), None)

    def hint(_: int, mail: Mail) -> Post | None:
        is_meant = not all(each.follows for each in mail.letters)
        return room.tell(phrase(f"undecided.{choices[0]}", name=requester.name)) if is_meant else None

    mail = yield from Listen(room.step("mail"))
    reminder = phrase("reminder", name=requester.name, subject=meeting.subject, task=meeting.task)
    mail = yield from Question(
        lambda _: room.step("wait"),
        mail.at + PATIENCE,
        is_answered=answer_in,
        hint=hint,
        reminder=(mail.at + meeting.call.terms.reminder, partial(room.tell, reminder, rings=True)),
    ).wait(mail)
    goes_on = room.take_in(mail)
    if not (answer := answer_in(mail) if goes_on else None):
        ending = stamps.unanswered(mail.letters)
    elif choice := known.choice_in(answer.text, choices):
        ending = stamps.chosen(Choice(choice, answer.sender))
    else:
        ending = stamps.answered(answer.sender)
    yield from stamps.stamp(f"{posted.post.name}/stamp", ending, posted)
    if not goes_on:
        yield from room.stop_for(Cause.CANCELLED)
        return None
    if answer:
        return answer
    reply = yield from room.adjourn(phrase("stop.lapsed"), Status.LAPSED, phrase("reopen", task=meeting.task))
    return None if choices else reply
