"""/poll: two seats name a cost each, and the member who asked takes the risk or leaves it."""

from protocol.core.questions import APPROVE, REJECT
from protocol.core.steps import Procedure
from protocol.meetings.deciding import choose, close, decision
from protocol.meetings.forms import Said, Speech
from protocol.meetings.kinds import MeetingKind, held
from protocol.meetings.meeting import Meeting
from protocol.meetings.minutes import phrase
from protocol.meetings.room import Room, Turn

CHAIR, VOTERS = "gm", ("sceptic", "coo")


class Ballot(Speech):
    worst_case: Said


def poll(room: Room[Meeting]) -> Procedure[None]:
    yield from room.at_once(*(Turn(seat, "ballot", Ballot, phrase("title.ballot")) for seat in VOTERS))
    room.check_quorum(*VOTERS)
    choice = yield from choose(
        room, (yield from room.card_with_minutes(phrase("poll.ask"))), (APPROVE, REJECT)
    )
    decided = decision(room, choice.name, room.meeting.subject, decided_by=choice.by)
    yield from close(room, decided, [phrase(f"outcome.{choice.name}")])


POLL = MeetingKind("poll", 2, Meeting, held(poll), (CHAIR, *VOTERS))
