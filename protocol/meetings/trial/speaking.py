"""One turn in court, by a model or by a member. Nobody else speaks or thinks meanwhile."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import TypeVar

from protocol.chat import Person
from protocol.core.steps import Procedure
from protocol.grammar.text import EDGE, fold
from protocol.meetings.deciding import inquire, post
from protocol.meetings.minutes import Entry
from protocol.meetings.room import Room, Turn
from protocol.meetings.trial import cards
from protocol.meetings.trial.cards import says
from protocol.meetings.trial.citations import unchecked
from protocol.meetings.trial.court import JUDGE, kind_of, side_of
from protocol.meetings.trial.forms import Address, Citing, CourtChecks, Pleading, unclosed
from protocol.meetings.trial.members import WHOLE_FILE, attend
from protocol.meetings.trial.names import other_voice
from protocol.meetings.trial.state import Line, Trial, extended
from protocol.team import Voice
from protocol.wording import Phrase

A = TypeVar("A", bound=Address)


def preside(
    room: Room[Trial], duty: str, form: type[A], title: Phrase, findings: Callable[[A], Iterable[Phrase]]
) -> Procedure[A]:
    """The judge's turn."""
    answers: dict[str, A] = {}
    while not answers:
        yield from attend(room)
        answers = yield from room.attempt(
            _turn(room.meeting, JUDGE, duty, form, title, findings), needed=True
        )
    _take_down(room, JUDGE, answers[JUDGE])
    return answers[JUDGE]


def call_on(room: Room[Trial], title: Phrase, roles: Iterable[str]) -> Procedure[None]:
    """The judge names the speakers where the procedure fixes their order, so no model is asked."""
    findings = (cards.call(room.meeting, roles), says("finished"))
    yield from _enter(room, JUDGE, Entry(title=title, findings=findings))


def plead(room: Room[Trial], role: str, title: Phrase, duty: str = "plead") -> Procedure[None]:
    answers: dict[str, Pleading | None] = {}
    while not answers:
        yield from attend(room)
        while player := room.meeting.players.get(side_of(role)):
            if (yield from _call_member(room, role, title, player)):
                return
        turn = _turn(room.meeting, role, duty, Pleading, title, partial(_tendered, room.meeting, role))
        answers = yield from room.attempt(turn)
    if said := answers[role]:
        _take_down(room, role, said)


def doubted(trial: Trial, role: str, said: Address) -> list[str]:
    """The citations that are in none of the files that this role can read."""
    files = (trial.subject, *(f"{each.name}\n{each.text or ''}" for each in trial.files_for(role)))
    return unchecked(said.citations if isinstance(said, Citing) else (), said.words, files)


def _ending(trial: Trial, role: str, said: Address) -> list[Phrase]:
    """A line for each, so that a long citation cannot push another's mark off the card."""
    return [*(says("unchecked", citations=each) for each in doubted(trial, role, said)), says("finished")]


def _turn(
    trial: Trial,
    role: str,
    duty: str,
    form: type[A],
    title: Phrase,
    findings: Callable[[A], Iterable[Phrase]],
) -> Turn[A]:
    return Turn(
        role,
        duty,
        form,
        cards.introduced(trial, role, title),
        facts=_facts(trial, role),
        checks=CourtChecks(side=side_of(role), others=_others(trial, role), issues=len(trial.issues)),
        findings=lambda said: (*findings(said), *_ending(trial, role, said)),
        documents=trial.files_for(role),
        template="trial/turn",
        card=cards.turn,
    )


def _facts(trial: Trial, role: str) -> dict[str, object]:
    """Of the procedure, only the phase that has begun. Nobody is named but by their role."""
    is_open = bool(trial.parties)
    return {
        "case_type": trial.case_type,
        "rerouted_from": trial.rerouted_from,
        "settled": trial.settled,
        "scopes": {name: court.scope for name, court in trial.courts.items()},
        "standard": trial.court.standard if is_open else "",
        "task": trial.court.roles.get(kind_of(role), "") if is_open else "",
        "phase": trial.phase if is_open else None,
        "parties": trial.parties,
        "private": trial.private_files(role),
        "issues": trial.issues,
        "transcript": trial.transcript,
    }


def _others(trial: Trial, role: str) -> tuple[str, ...]:
    return tuple(seat.label for seat in trial.seats.values() if side_of(seat.name) != side_of(role))


def _exhibits(trial: Trial, role: str, named: Iterable[str]) -> list[str]:
    """Only a role's own files, and only by their whole name."""
    text = fold("\n".join(named))
    own = trial.private_files(role)
    return [name for name in own if re.search(rf"{EDGE}{re.escape(fold(name))}{EDGE}", text)]


def _tendered(trial: Trial, role: str, said: Pleading) -> list[Phrase]:
    names = _exhibits(trial, role, said.exhibits)
    return [says("in_evidence", files=", ".join(names))] if names else []


def _take_down(room: Room[Trial], role: str, said: Address) -> None:
    trial = room.meeting
    shown = said.model_dump(mode="json", exclude={"position", "citations"}).values()
    text = "\n".join((said.position, *(f"- {item}" for items in shown for item in items)))
    cited = said.citations if isinstance(said, Citing) else ()
    line = Line(role=role, text="\n".join((text, *cited)), unchecked=bool(doubted(trial, role, said)))
    exhibits = _exhibits(trial, role, said.exhibits) if isinstance(said, Pleading) else []
    room.update(
        transcript=extended(trial.transcript, line),
        active=tuple(dict.fromkeys((*trial.active, role))),
        exhibits=(*trial.exhibits, *exhibits),
        absent=tuple(name for name in trial.absent if name != role),
    )


def _call_member(room: Room[Trial], role: str, title: Phrase, player: Person) -> Procedure[bool]:
    """Whether the answer to the court's call was this member's speech."""
    label = room.meeting.label(role)
    if room.meeting.call.terms.voice is Voice.SINGLE:  # else the member would answer what they never saw
        yield from post(room, (yield from room.card_with_minutes(says("so_far"))))
    yield from inquire(room, says("your_turn", name=player.name, role=label, title=title), WHOLE_FILE)
    reply = yield from attend(room, player)
    if reply is None or not (text := str(unclosed(reply.text))):
        return False
    trial = room.meeting
    if words := other_voice(text, side_of(role), _others(trial, role)):
        yield from room.tell(says("one_voice", words=words, role=label))
        return False
    first, *rest = text.splitlines()
    said = Pleading.model_construct(position=first, points=tuple(filter(None, rest)), exhibits=(text,))
    findings = (*_tendered(trial, role, said), *_ending(trial, role, said))
    entry = Entry(
        sender=player,
        title=says("played", title=cards.introduced(trial, role, title), name=player.name),
        text=first,
        fields={"points": list(said.points)},
        findings=findings,
    )
    yield from _enter(room, role, entry)
    _take_down(room, role, said)
    return True


def _enter(room: Room[Trial], role: str, entry: Entry) -> Procedure[None]:
    seat = room.meeting.seats[role]
    entry = room.enter(entry.but(by=seat.label, seat=role))
    bot = seat.bot if seat.admitted else room.router
    yield from room.aloud(bot, partial(cards.turn, room.meeting.task, entry))
