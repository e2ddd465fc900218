"""One round of a meeting: the turns, the record and the limits, which are the same for all."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import count
from string import ascii_uppercase
from typing import Any, Generic, TypeVar

from protocol.asking import Asked, Effort, ask, schema_of
from protocol.attachments import SHORT, Document, Received
from protocol.card import Card
from protocol.failure import Cause, Failure
from protocol.mail import Letter, Mail, Remark, Wish
from protocol.meetings import cards
from protocol.meetings.briefing import Briefing, answer_in, unsigned
from protocol.meetings.errands import Floor, TakeFloor
from protocol.meetings.forms import Checks, Speech
from protocol.meetings.meeting import Meeting
from protocol.meetings.minutes import Entry, Phrase, phrase
from protocol.meetings.seats import Seat
from protocol.memory.recall import for_seat
from protocol.receiving import receive
from protocol.record import Record
from protocol.spend import Spend
from protocol.steps import Errand, Listen, Post, Procedure, Progress, Status, Think, Together
from protocol.team import Voice
from protocol.tools import Effect, Workspace
from protocol.wording import Words

M = TypeVar("M", bound=Meeting)
S = TypeVar("S", bound=Speech)
R = TypeVar("R", bound=Record)

_END_THE_MEETING = (Cause.CANCELLED, Cause.DEADLINE, Cause.BUDGET, Cause.DAILY_BUDGET)


class Adjourned(Exception):
    """The meeting stops, and nothing is decided."""

    def __init__(self, why: Phrase, status: Status = Status.FAILED, *, for_good: bool = False) -> None:
        self.why, self.status, self.for_good = why, status, for_good


@dataclass(frozen=True)
class Turn(Generic[S]):
    seat: str
    duty: str  # the name of its file in prompts/meetings
    form: type[S]
    title: Phrase
    hears: Sequence[Entry] = ()  # the statements that it is shown, in this order and without names
    facts: Mapping[str, object] = field(default_factory=dict)  # for the prompt file
    checks: Checks = field(default_factory=Checks)
    findings: Callable[[S], Iterable[Phrase]] = lambda _: ()  # what code adds to the answer
    documents: tuple[Document, ...] | None = None  # all that it and its tools may read, if not the meeting's
    recalls: bool = True  # whether it is shown its own last turn
    template: str = "meetings/turn"
    card: Callable[[str, Entry, Words], Card] = cards.turn
    options: Sequence[str] = ()  # those that its answer may give by number

    @property
    def names(self) -> dict[str, str]:
        """The seat hears letters and numbers, and the group reads names."""
        speakers = zip(ascii_uppercase, (entry.by for entry in self.hears), strict=False)
        return {str(mark): name for mark, name in (*speakers, *enumerate(self.options, 1)) if name}


class Sitting(Generic[M]):
    """Made anew for each replay, so it may change as the round goes on."""

    def __init__(self, meeting: M) -> None:
        self.meeting = meeting
        self.pages: list[str] = []  # what the seats' tools have read in this round
        self._steps = count()

    def update(self, **changes: object) -> M:
        self.meeting = self.meeting.but(**changes)
        return self.meeting

    def step(self, what: str) -> str:
        return f"{next(self._steps)}/{what}"

    @property
    def router(self) -> str:
        return self.meeting.call.terms.team.router.name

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
        if letter.attachments:
            self.update(unread=(*self.meeting.unread, letter))

    def listen(self) -> Procedure[None]:
        self.hear((yield from Listen(self.step("mail"))))

    def hear(self, mail: Mail) -> None:
        for letter in mail.letters:
            if letter.wish is Wish.REPLY:
                self.note(letter)
        if any(letter.wish is Wish.CANCEL for letter in mail.letters):
            raise self._stopped_by(Cause.CANCELLED)

    # The Router

    def errand(self, request: Record, form: type[R]) -> Errand[R]:
        return Errand(self.step(type(request).__name__), request, form)

    def tell(self, said: Phrase, *, rings: bool = False) -> Post:
        return Post(self.step("notice"), self.router, partial(cards.notice, self.meeting, said, rings=rings))

    def announce(self, said: Phrase) -> Procedure[None]:
        """A finding of code's, between two turns."""
        self.enter(Entry(findings=(said,)))
        yield from self.aloud(self.router, partial(cards.notice, self.meeting, said))

    def take_floor(self) -> Procedure[None]:
        """The clock runs from then."""
        if self.meeting.deadline is not None:
            return
        floor = yield from self.errand(TakeFloor(wait=False), Floor)
        if floor.behind:
            yield from self.tell(phrase("queued", other=floor.behind))
            floor = yield from self.errand(TakeFloor(wait=True), Floor)
        self.update(deadline=floor.at + self.meeting.span)
        yield from self.listen()

    def read_attachments(self, short: int = SHORT) -> Procedure[None]:
        yield from self.take_floor()
        while self.meeting.unread:
            meeting = self.meeting
            received = yield from receive(
                self.step("files"),
                meeting.task,
                meeting.unread[0],
                _workspace(meeting.documents),
                deadline=self._deadline,
                short=short,
            )
            if isinstance(received, Received):
                self.update(documents=meeting.documents + received.documents)
            elif received.cause in _END_THE_MEETING:
                raise self._stopped_by(received.cause)
            else:
                yield from self.tell(phrase("unfetched", cause=cause_of(received)), rings=True)
            self.update(unread=meeting.unread[1:])

    # Turns

    def speak(self, turn: Turn[S]) -> Procedure[S | None]:
        """None where the seat is absent."""
        answers: list[S | None] = yield from self.at_once(turn)
        return answers[0]

    def needs(self, turn: Turn[S]) -> Procedure[S]:
        """A turn without which nothing is decided."""
        if (answer := (yield from self.speak(turn))) is None:
            raise Adjourned(phrase("stop.without", seat=self.meeting.seats[turn.seat].label))
        return answer

    def at_once(self, *turns: Turn[Any]) -> Procedure[list[Any]]:
        """They think at the same time, and post in the order given."""
        yield from self.take_floor()
        yield from self.listen()
        yield from self.read_attachments()
        left = self.meeting.budget - self.meeting.spent
        share = Spend(dollars=left.dollars / len(turns), tokens=left.tokens // len(turns))
        thinking = [self._think(self.step(turn.seat), turn, share) for turn in turns]
        asked: list[Asked[Any]] = yield from Together(self.step("together"), thinking)

        self.update(spent=sum((each.spend for each in asked), self.meeting.spent))
        exchanges = (exchange for each in asked for exchange in each.effort.exchanges)
        self.pages += (result.text for each in exchanges for result in each.results if not result.failed)
        outcomes = [each.outcome for each in asked]
        for turn, outcome in zip(turns, outcomes, strict=True):
            yield from (self._miss if isinstance(outcome, Failure) else self._say)(turn, outcome)
        for outcome in outcomes:
            if isinstance(outcome, Failure) and outcome.cause in _END_THE_MEETING:
                raise self._stopped_by(outcome.cause)
        return [None if isinstance(outcome, Failure) else outcome for outcome in outcomes]

    def check_quorum(self, *seats: str) -> None:
        present = len(self.last_of(*seats))
        if not is_quorum(present, len(seats)):
            raise Adjourned(phrase("stop.no_quorum", present=present, seats=len(seats)))

    def _think(self, name: str, turn: Turn[S], budget: Spend) -> Procedure[Asked[S]]:
        seat = self.meeting.seats[turn.seat]
        if not seat.admitted:
            return Asked(Failure(cause=Cause.NOT_ADMITTED), Effort())
        documents = self.meeting.documents if turn.documents is None else turn.documents
        think = Think(
            name,
            seat.bot,
            turn.template,
            self._briefing(seat, turn),
            schema=schema_of(turn.form),
            deadline=self._deadline,
            budget=budget,
            progress=Progress(seat.bot if self._is_aloud else self.router),
            model=seat.model,
            tools=Effect.READ,
            workspace=_workspace(documents),
            documents=documents,
        )
        return (yield from ask(think, turn.form, replace(turn.checks, never_says=seat.never_says)))

    def _briefing(self, seat: Seat, turn: Turn[S]) -> Briefing:
        meeting = self.meeting
        return Briefing(
            seat=seat,
            duty=turn.duty,
            language=meeting.call.terms.language,
            subject=meeting.subject,
            remarks=tuple(Remark(by=e.by, text=e.text) for e in meeting.record if e.by and not e.seat),
            own=tuple(answer_in(entry) for entry in self.last_of(seat.name) if turn.recalls),
            statements=unsigned(turn.hears, meeting.seats.values()),
            facts=dict(turn.facts),
            rules=for_seat(meeting.call.rules, seat.name),
        )

    def _say(self, turn: Turn[S], speech: S) -> Procedure[None]:
        seat = self.meeting.seats[turn.seat]
        entry = Entry(
            by=seat.label,
            seat=seat.name,
            title=turn.title,
            text=speech.position,
            fields=speech.model_dump(mode="json", exclude={"position"}),
            findings=tuple(turn.findings(speech)),
            names=turn.names,
        )
        self.update(absent=tuple(name for name in self.meeting.absent if name != seat.name))
        yield from self.aloud(seat.bot, partial(turn.card, self.meeting.task, self.enter(entry)))

    def _miss(self, turn: Turn[S], failure: Failure) -> Procedure[None]:
        """The group is told once, however many turns in a row the seat misses."""
        if failure.cause in _END_THE_MEETING:
            return
        said = phrase("absent", seat=self.meeting.seats[turn.seat].label, cause=cause_of(failure))
        if turn.seat in self.meeting.absent:
            self.enter(Entry(findings=(said,)))
        else:
            self.update(absent=(*self.meeting.absent, turn.seat))
            yield from self.announce(said)

    def aloud(self, bot: str, card: Callable[[Words], Card]) -> Procedure[None]:
        if self._is_aloud:
            posted = yield from Post(self.step("post"), bot, card, deadline=self.meeting.deadline)
            if isinstance(posted, Failure):
                self.enter(Entry(findings=(phrase("unposted", cause=cause_of(posted)),)))

    def _stopped_by(self, cause: Cause) -> Adjourned:
        status = Status.CANCELLED if cause is Cause.CANCELLED else Status.FAILED
        return Adjourned(phrase(f"stop.{cause}"), status)

    @property
    def _is_aloud(self) -> bool:
        return self.meeting.call.terms.voice is Voice.EACH

    @property
    def _deadline(self) -> float:
        return self.meeting.deadline or 0


def _workspace(documents: Iterable[Document]) -> Workspace:
    return {document.name: document.blob for document in documents}


def is_quorum(present: int, seats: int) -> bool:
    return 2 * present >= seats


def cause_of(failure: Failure) -> Phrase:
    cause = Phrase(key=f"cause.{failure.cause}")
    detailed = Phrase(key="cause.detailed", values={"cause": cause, "detail": failure.detail})
    return detailed if failure.detail else cause
