"""What members say to the court: remarks, files, taking a role, and re-routing."""

from protocol.chat import Person
from protocol.core.steps import Procedure
from protocol.meetings.minutes import Entry
from protocol.meetings.room import Room
from protocol.meetings.trial.cards import says, type_of
from protocol.meetings.trial.court import CaseType
from protocol.meetings.trial.names import Motion, Reroute, TakeRole, Unclear, motions_in, owner_of
from protocol.meetings.trial.state import Line, Trial, extended, within_bounds
from protocol.wording import Phrase

WHOLE_FILE = 30_000  # characters, up to which a case file is read as text, and so searched for citations


class Rerouted(Exception):
    def __init__(self, to: CaseType, by: str) -> None:
        self.to, self.by = to, by


def attend(room: Room[Trial], awaited: Person | None = None) -> Procedure[Entry | None]:
    """Takes in all that came since the last turn. Gives the speech of `awaited`, if there is one."""
    speeches = []
    yield from room.take_floor()
    while True:
        yield from room.listen()
        trial = room.meeting
        if not (trial.unread or trial.documents[trial.filed :] or _unread(trial)):
            break
        yield from room.read_attachments(WHOLE_FILE)
        yield from _file(room)
        for entry in _unread(room.meeting):
            room.update(read=entry.number + 1)
            motions, rest = motions_in(entry.text)
            if rest and awaited and entry.sender and entry.sender.id == awaited.id:
                speeches.append(entry.but(text=rest))
            elif rest:
                room.update(transcript=extended(room.meeting.transcript, Line(text=rest)))
            # A re-routing ends the round, so it goes last.
            for motion in sorted(motions, key=lambda each: isinstance(each, Reroute)):
                yield from room.tell(_granted(room, motion, entry.sender or room.meeting.call.sender))
    return speeches[0].but(text="\n".join(each.text for each in speeches)) if speeches else None


def _unread(trial: Trial) -> list[Entry]:
    return [each for each in trial.record if each.number >= trial.read and each.sender and not each.seat]


def _file(room: Room[Trial]) -> Procedure[None]:
    """Says who can read each new file, so that a slip in its name shows."""
    trial = room.meeting
    by_owner: dict[str | None, list[str]] = {}
    for document in trial.documents[trial.filed :]:
        by_owner.setdefault(owner_of(document.name), []).append(document.name)
    room.update(documents=within_bounds(trial.documents), filed=len(trial.documents))
    for side, names in by_owner.items():
        files = ", ".join(names)
        said = says("private", files=files, role=trial.label(side)) if side else says("open", files=files)
        yield from room.announce(said)


def _granted(room: Room[Trial], motion: Motion, member: Person) -> Phrase:
    trial = room.meeting
    match motion:
        case Unclear():
            return says(f"unclear.{motion.what}")
        case Reroute() if motion.to is trial.case_type:
            room.update(settled=True)
            return says("already", type=type_of(motion.to))
        case Reroute():
            raise Rerouted(motion.to, member.name)
        case TakeRole(side=str(side)):
            return _take(room, side, member)
    return _give_back(room, member)


def _take(room: Room[Trial], side: str, member: Person) -> Phrase:
    """A member plays one role at a time."""
    trial, role = room.meeting, room.meeting.label(side)
    if trial.parties and trial.cast(side) not in trial.parties:
        return says("no_such_role", role=role)
    if (player := trial.players.get(side, member)).id != member.id:
        return says("role_taken", role=role, name=player.name)
    room.update(players=_without(trial, member) | {side: member})
    return says("plays", role=role, name=member.name)


def _give_back(room: Room[Trial], member: Person) -> Phrase:
    """The member who called the trial can free the roles of those who have walked away."""
    trial = room.meeting
    players = _without(trial, member)
    if players == trial.players and member.id == trial.call.sender.id:
        players = {}
    room.update(players=players)
    freed = ", ".join(trial.label(side) for side in trial.players if side not in players)
    return says("given_back", role=freed) if freed else says("no_role", name=member.name)


def _without(trial: Trial, member: Person) -> dict[str, Person]:
    return {side: player for side, player in trial.players.items() if player.id != member.id}
