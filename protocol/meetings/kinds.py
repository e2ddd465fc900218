"""How a meeting declares itself, and what happens around each of its rounds."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from protocol.core.kinds import Kind
from protocol.core.steps import Done, Procedure
from protocol.meetings.clerk import M
from protocol.meetings.errands import Archive
from protocol.meetings.meeting import REMEMBERED
from protocol.meetings.minutes import phrase
from protocol.meetings.room import Room, Undecided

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
    "seats",
)


@dataclass(frozen=True)
class MeetingKind(Kind[M]):
    seats: tuple[str, ...]  # the names of their files, the chair first

    is_meeting = True


def held(play: Callable[[Room[M]], Procedure[M | None]]) -> Callable[[M], Procedure[M | None]]:
    return partial(_hold, play)


def _hold(play: Callable[[Room[M]], Procedure[M | None]], meeting: M) -> Procedure[M | None]:
    """Plays one round. However it stops, the group is told and the minutes are kept."""
    room = Room(meeting)
    try:
        if (yield from play(room)) is None:
            return None
    except Undecided as stop:
        if stop.for_good:
            yield from room.show((yield from room.card_with_minutes(phrase("undecided.why", why=stop.why))))
            return None
        yield from room.adjourn(stop.why)
        room.meeting = meeting.but(**{name: getattr(room.meeting, name) for name in _OUTLAST_A_ROUND})
    yield from room.errand("Archive", Archive(subject=meeting.subject, entries=room.meeting.record), Done)
    new = room.meeting.entries - meeting.entries
    return room.update(record=room.meeting.record[-REMEMBERED - new :])
