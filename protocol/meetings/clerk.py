"""Keeps a meeting's record, its floor and its clock, and speaks for it through the Router."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import count
from typing import Generic, TypeVar

from protocol.attachments import SHORT, Document, Received
from protocol.card import Card
from protocol.core.questions import cancels
from protocol.core.receiving import receive
from protocol.core.steps import Audience, Errand, Listen, Post, Procedure, Status, Wait, since
from protocol.failure import Cause, Failure
from protocol.mail import Letter, Mail, Wish
from protocol.meetings import cards
from protocol.meetings.errands import Archive, Floor, ReadPolicy, Reseat, TakeFloor
from protocol.meetings.meeting import Meeting
from protocol.meetings.minutes import Entry, Minutes, phrase
from protocol.meetings.policy import Policy
from protocol.meetings.seats import Seating
from protocol.record import Record
from protocol.team import Voice
from protocol.tools import Workspace
from protocol.wording import Phrase, Words, cause_of

M = TypeVar("M", bound=Meeting)
R = TypeVar("R", bound=Record)

Drawing = Callable[[Words], Card]

LIMITS = (Cause.CANCELLED, Cause.DEADLINE, Cause.BUDGET, Cause.DAILY_BUDGET)  # that stop a whole meeting


class Clerk(Generic[M]):
    """Made anew for each replay, so it may change as the round goes on."""

    def __init__(self, meeting: M) -> None:
        self.meeting = meeting
        self.untold: list[Phrase] = []  # what the next card says, as no post has
        self._steps = count()

    def update(self, **changes: object) -> M:
        self.meeting = self.meeting.but(**changes)
        return self.meeting

    def step(self, what: str) -> str:
        """The number ties each entry to its place in the round, which only a new revision may move."""
        return f"{next(self._steps)}/{what}"

    @property
    def router(self) -> str:
        return self.meeting.call.terms.team.router.name

    @property
    def is_aloud(self) -> bool:
        return self.meeting.call.terms.voice is Voice.EACH

    @property
    def deadline(self) -> float:
        return self.meeting.deadline or 0

    # The record

    def enter(self, entry: Entry) -> Entry:
        entry = entry.but(number=self.meeting.entries)
        self.update(record=(*self.meeting.record, entry), entries=entry.number + 1)
        return entry

    def last_of(self, *seats: str) -> list[Entry]:
        """Each one's latest turn, unless it has missed one since."""
        latest = {entry.seat: entry for entry in self.meeting.record}
        return [latest[seat] for seat in seats if seat in latest and seat not in self.meeting.absent]

    def note(self, letter: Letter) -> None:
        if letter.text:
            self.enter(Entry(by=letter.sender.name, sender=letter.sender, text=letter.text))
        if forward := letter.forward:
            self.enter(Entry(**dict(forward)))
        if letter.attachments:
            self.update(unread=(*self.meeting.unread, letter))

    def take_in(self, mail: Mail) -> bool:
        """Enters the replies. False where the mail cancels the meeting."""
        for letter in mail.letters:
            if letter.wish is Wish.REPLY:
                self.note(letter)
        return not cancels(mail.letters)

    def listen(self) -> Procedure[None]:
        if not self.take_in((yield from Listen(self.step("mail")))):
            yield from self.stop_for(Cause.CANCELLED)

    def read_attachments(self, short: int = SHORT) -> Procedure[None]:
        yield from self.take_floor()
        while self.meeting.unread:
            meeting = self.meeting
            received = yield from receive(
                self.step("files"),
                meeting.task,
                meeting.unread[0],
                workspace_of(meeting.documents),
                deadline=self.deadline,
                short=short,
            )
            if isinstance(received, Received):
                self.update(documents=meeting.documents + received.documents)
            elif received.cause in LIMITS:
                yield from self.stop_for(received.cause)
                continue
            else:
                yield from self.tell(phrase("unfetched", cause=cause_of(received)), rings=True)
            self.update(unread=self.meeting.unread[1:])

    # The Router

    def errand(self, name: str, request: Record, form: type[R]) -> Errand[R]:
        return Errand(self.step(name), request, form)

    def policy(self) -> Errand[Policy]:
        return self.errand("ReadPolicy", ReadPolicy(), Policy)

    def tell(self, said: Phrase, *, rings: bool = False) -> Post:
        return Post(self.step("notice"), self.router, partial(cards.notice, self.meeting, said, rings=rings))

    def announce(self, said: Phrase) -> Procedure[None]:
        """A finding of code's, between two turns."""
        self.enter(Entry(findings=(said,)))
        yield from self.aloud(self.router, partial(cards.notice, self.meeting, said))

    def aloud(self, bot: str, card: Drawing) -> Procedure[None]:
        if self.is_aloud:
            posted = yield from Post(self.step("post"), bot, card, deadline=self.meeting.deadline)
            if isinstance(posted, Failure):
                self.enter(Entry(findings=(phrase("unposted", cause=cause_of(posted)),)))

    def show(self, card: Drawing, choices: tuple[str, ...] = ()) -> Post:
        return Post(
            self.step("card"),
            self.router,
            card,
            reply_to=self.meeting.call.place,
            choices=choices,
            audience=Audience.DECIDERS,
        )

    def card_with_minutes(self, *said: Phrase) -> Procedure[Drawing]:
        """Its lines enter the record first, so the minutes end as the card does."""
        meeting = self.meeting
        said += tuple(self.untold)
        self.untold.clear()
        if absentees := ", ".join(meeting.seats[name].label for name in meeting.absent):
            said += (phrase("absentees", seats=absentees),)
        self.enter(Entry(title=phrase("title.card"), findings=said))
        archive = Archive(subject=meeting.subject, entries=self.meeting.record, read_back=True)
        return partial(
            cards.with_minutes, meeting, said, (yield from self.errand("Archive", archive, Minutes))
        )

    # The floor and the clock

    def take_floor(self) -> Procedure[None]:
        """The clock runs from then."""
        if self.meeting.deadline is not None:
            return
        floor = yield from self.errand("TakeFloor", TakeFloor(wait=False), Floor)
        if floor.behind:
            yield from self.tell(phrase("queued", other=floor.behind))
            floor = yield from self.errand("TakeFloor", TakeFloor(wait=True), Floor)
        self.update(deadline=floor.at + self.meeting.span)
        yield from self.listen()

    def renew(self, letter: Letter) -> None:
        budget = letter.terms.budget.scaled_to(letter.budget) if letter.budget else self.meeting.budget
        self.update(span=letter.deadline or self.meeting.span, budget=budget)

    def stop_for(self, limit: Cause) -> Procedure[Letter]:
        status = Status.CANCELLED if limit is Cause.CANCELLED else Status.FAILED
        more = f"{2 * self.meeting.budget.dollars:g}"
        again = phrase("retry_with_more", task=self.meeting.task, budget=more)
        return self.adjourn(phrase(f"stop.{limit}"), status, again if limit is Cause.BUDGET else None)

    def adjourn(
        self, why: Phrase, status: Status = Status.FAILED, again: Phrase | None = None
    ) -> Procedure[Letter]:
        """Says that nothing is decided, and rests. Returns the letter with which the meeting goes on."""
        again = again or phrase("retry", task=self.meeting.task)
        had_floor = self.meeting.deadline is not None
        card = yield from self.card_with_minutes(phrase("undecided.why", why=why), again)
        posted = yield from self.show(card)
        trouble = posted if isinstance(posted, Failure) else None

        reopening: list[Letter] = []
        while not reopening:
            mail = yield from Wait(self.step("adjourned"), status, trouble=trouble)
            self.take_in(mail)
            reopening = [letter for letter in mail.letters if self._reopens(letter, status)]
            if not reopening and any(letter.wish is Wish.REPLY for letter in mail.letters):
                yield from self.tell(phrase("noted", again=again))
        self.renew(reopening[-1])
        self.update(deadline=None)
        if (yield from since(2)):  # what stopped it may have been mended meanwhile
            seating = yield from self.errand("Reseat", Reseat(seats=(*self.meeting.seats.values(),)), Seating)
            self.update(seats=seating.seats)
        if had_floor:
            yield from self.take_floor()
        return reopening[-1]

    def _reopens(self, letter: Letter, status: Status) -> bool:
        if status is Status.LAPSED:
            return letter.wish is Wish.REPLY and Audience.DECIDERS.includes(letter, self.meeting.call.sender)
        return letter.wish is Wish.RETRY


def workspace_of(documents: Iterable[Document]) -> Workspace:
    return {document.name: document.blob for document in documents}
