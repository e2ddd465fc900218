"""/explore: the seats speak in turn until the disagreement is clear, and the chair sums up."""

from protocol.core.steps import Procedure
from protocol.meetings.board import cards
from protocol.meetings.board.forms import Stocktaking, SummingUp, View
from protocol.meetings.board.state import CHAIR, SEATS, Board, Motion, Stage
from protocol.meetings.briefing import lettered, rotated
from protocol.meetings.deciding import positions
from protocol.meetings.minutes import phrase
from protocol.meetings.room import Room, Turn


def explore(room: Room[Board]) -> Procedure[Board]:
    number, most = room.meeting.round, room.meeting.rules.explore_rounds
    seats = [seat for seat in room.meeting.seats if seat != CHAIR and _explores(room.meeting, seat)]
    title, facts = phrase("title.round", number=number), {"round": number, "rounds": most}
    for seat in seats:
        others = room.last_of(*(other for other in seats if other != seat))
        yield from room.speak(Turn(seat, "explore", View, title, shown=others, facts=facts))
    room.check_quorum(*seats)

    views = rotated(room.last_of(*seats), number)
    if number < most:
        stock = yield from room.needs(Turn(CHAIR, "take_stock", Stocktaking, title, shown=views, facts=facts))
        if not stock.converged:
            return room.update(round=number + 1)

    shown = rotated(views, 1)
    summary = yield from room.needs(Turn(CHAIR, "sum_up", SummingUp, phrase("title.sum_up"), shown=shown))
    dissent = positions(lettered(shown)[letter] for letter in summary.dissenting)
    motion = Motion.of(summary).but(
        card=cards.proposal(summary, dissent), options=summary.options, dissent=dissent
    )
    return room.update(stage=Stage.APPROVAL, motion=motion)


def _explores(meeting: Board, seat: str) -> bool:
    return seat in SEATS or Stage.EXPLORE in meeting.seats[seat].joins
