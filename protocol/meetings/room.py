"""The seats' turns, which go the same way in every meeting."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Generic, TypeVar

from protocol.attachments import Document
from protocol.card import Card
from protocol.core.asking import Asked, Effort, ask
from protocol.core.steps import Procedure, Progress, Think, Together, since
from protocol.failure import Cause, Failure
from protocol.meetings import cards
from protocol.meetings.briefing import Briefing, answer_in, lettered, unsigned
from protocol.meetings.clerk import LIMITS, Clerk, M, workspace_of
from protocol.meetings.forms import Checks, Speech
from protocol.meetings.minutes import Entry, phrase
from protocol.meetings.seats import Seat
from protocol.memory.recall import for_seat
from protocol.spend import Spend
from protocol.tools import Effect
from protocol.wording import Phrase, Words, cause_of, full_date

S = TypeVar("S", bound=Speech)


class Undecided(Exception):
    """The round cannot reach a decision. Unless that is `for_good`, /retry plays it again."""

    def __init__(self, why: Phrase, *, for_good: bool = False) -> None:
        self.why, self.for_good = why, for_good


@dataclass(frozen=True)
class Turn(Generic[S]):
    seat: str
    duty: str  # the name of its file in prompts/meetings
    form: type[S]
    title: Phrase
    shown: Sequence[Entry] = ()  # the statements that it is shown, in this order and without names
    facts: Mapping[str, object] = field(default_factory=dict)  # for the prompt file
    checks: Checks = field(default_factory=Checks)  # the room adds what follows from the seat and the turn
    findings: Callable[[S], Iterable[Phrase]] = lambda _: ()  # what code adds to the answer
    doubts: Callable[[S], tuple[str, ...]] = lambda _: ()  # for which a valid answer goes back, once
    documents: tuple[Document, ...] | None = None  # all that it and its tools may read, if not the meeting's
    recalls: bool = True  # whether it is shown its own last turn
    template: str = "meetings/turn"
    card: Callable[[str, Entry, Words], Card] | None = cards.turn  # None leaves it to the closing card
    options: Sequence[str] = ()  # those that its answer may give by number

    @property
    def names(self) -> dict[str, str]:
        """The seat is shown letters and numbers, and the group reads names."""
        speakers = lettered(entry.by for entry in self.shown).items()
        return {str(mark): name for mark, name in (*speakers, *enumerate(self.options, 1)) if name}


class Room(Clerk[M]):
    """One round of a meeting."""

    def __init__(self, meeting: M) -> None:
        super().__init__(meeting)
        self.pages: list[str] = []  # what the seats' tools have read in this round

    def speak(self, turn: Turn[S]) -> Procedure[S | None]:
        """None where the seat is absent."""
        answers: list[S | None] = yield from self.at_once(turn)
        return answers[0]

    def needs(self, turn: Turn[S]) -> Procedure[S]:
        """A turn without which nothing is decided."""
        answers: dict[str, S] = {}
        while not answers:
            answers = yield from self.attempt(turn, needed=True)
        return answers[turn.seat]

    def at_once(self, *turns: Turn[Any]) -> Procedure[list[Any]]:
        """They think at the same time, and post in the order given."""
        answers: dict[str, Any] = {}
        while left := [turn for turn in turns if turn.seat not in answers]:
            answers |= yield from self.attempt(*left)
        return [answers[turn.seat] for turn in turns]

    def attempt(self, *turns: Turn[Any], needed: bool = False) -> Procedure[dict[str, Any]]:
        """The answers by seat, with None for an absent one.

        A turn over which the meeting was adjourned is left out, for the caller to give again.
        """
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
        answers: dict[str, Any] = {}
        limit = None
        for turn, each in zip(turns, asked, strict=True):
            if not isinstance(outcome := each.outcome, Failure):
                answers[turn.seat] = outcome
                yield from self._say(turn, outcome, each.effort.dropped)
            elif outcome.cause in LIMITS:
                limit = limit or outcome.cause
            else:
                answers[turn.seat] = None
                yield from self._miss(turn, outcome)
        if limit:
            yield from self.stop_for(limit)
        elif needed and (absent := [self.meeting.seats[seat].label for seat in answers if not answers[seat]]):
            yield from self.adjourn(phrase("stop.without", seat=", ".join(absent)))
        else:
            return answers
        return {seat: answer for seat, answer in answers.items() if answer}

    def check_quorum(self, *seats: str, with_chair: bool = False) -> None:
        present, seated = len(self.last_of(*seats)) + with_chair, len(seats) + with_chair
        if 2 * present < seated:
            raise Undecided(phrase("stop.no_quorum", present=present, seats=seated))

    def _think(self, name: str, turn: Turn[S], budget: Spend) -> Procedure[Asked[S]]:
        seat = self.meeting.seats[turn.seat]
        if not seat.admitted:
            return Asked(Failure(cause=Cause.NOT_ADMITTED), Effort())
        documents = self.meeting.documents if turn.documents is None else turn.documents
        letters, options = tuple(lettered(turn.shown)), len(turn.options)
        checks = replace(turn.checks, never_says=seat.never_says, statements=letters, options=options)
        think = Think(
            name,
            seat.bot,
            turn.template,
            self._briefing(seat, turn),
            form=turn.form,
            deadline=self.deadline,
            budget=budget,
            choices=checks.choices,
            progress=Progress(seat.bot if self.is_aloud else self.router),
            model=seat.model,
            tools=Effect.READ,
            workspace=workspace_of(documents),
            documents=documents,
        )
        optional = turn.form.optional if (yield from since(2)) else ()
        return (
            yield from ask(
                think, turn.form, checks, doubts=lambda said, _: turn.doubts(said), optional=optional
            )
        )

    def _briefing(self, seat: Seat, turn: Turn[S]) -> Briefing:
        meeting = self.meeting
        return Briefing(
            seat=seat,
            duty=turn.duty,
            language=meeting.call.terms.language,
            now=full_date(self.deadline - meeting.span, meeting.call.terms.timezone),
            caller=meeting.call.sender.name,
            subject=meeting.subject,
            remarks=meeting.remarks,
            own=tuple(answer_in(entry) for entry in self.last_of(seat.name) if turn.recalls),
            statements=unsigned(turn.shown, meeting.seats.values()),
            facts=dict(turn.facts),
            rules=for_seat(meeting.call.rules, seat.name),
            scheduled=meeting.call.scheduled,
            is_spoken=meeting.call.spoken,
        )

    def _say(self, turn: Turn[S], speech: S, dropped: Mapping[str, int]) -> Procedure[None]:
        seat = self.meeting.seats[turn.seat]
        left_out = [
            phrase("dropped", seat=seat.label, field=phrase(f"field.{name}"), count=count)
            for name, count in dropped.items()
        ]
        if not (turn.card and self.is_aloud):
            self.untold += left_out
        entry = Entry(
            by=seat.label,
            seat=seat.name,
            title=turn.title,
            text=speech.position,
            fields=speech.model_dump(mode="json", exclude={"position"}),
            findings=(*turn.findings(speech), *left_out),
            names=turn.names,
        )
        self.update(absent=tuple(name for name in self.meeting.absent if name != seat.name))
        entry = self.enter(entry)
        if turn.card:
            fields = {name: value for name, value in entry.fields.items() if name not in speech.in_findings}
            yield from self.aloud(seat.bot, partial(turn.card, self.meeting.task, entry.but(fields=fields)))

    def _miss(self, turn: Turn[S], failure: Failure) -> Procedure[None]:
        """The group is told once, however many turns in a row the seat misses."""
        said = phrase("absent", seat=self.meeting.seats[turn.seat].label, cause=cause_of(failure))
        if turn.seat in self.meeting.absent:
            self.enter(Entry(findings=(said,)))
        else:
            self.update(absent=(*self.meeting.absent, turn.seat))
            yield from self.announce(said)
