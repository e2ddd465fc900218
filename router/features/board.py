"""/meeting, /explore, /review and /hearing."""

from protocol.meetings.board.state import Board, Stage
from protocol.meetings.kinds import MeetingKind
from router.context import Summons
from router.features.convening import convene, filed_seats, subject_of

_FIRST_STAGES = {"explore": Stage.EXPLORE, "hearing": Stage.HEARING}


def opening(kind: MeetingKind[Board], summons: Summons) -> Board:
    cx, call, stage = summons.cx, summons.letter, _FIRST_STAGES.get(kind.name, Stage.SORT)
    guests = (seat for seat in cx.config.library.seats.values() if "explore" in seat.joins)
    seats = (*filed_seats(cx, kind), *(seat for seat in guests if seat.name not in kind.seats))
    return convene(cx, summons.chat, kind, subject_of(kind, call), call, seats, stage=stage)
