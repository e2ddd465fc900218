"""/dispute: each side gives its strongest case without seeing the other's, and the Router rules."""

from typing import Annotated, Literal

from pydantic import Field, ValidationInfo, field_validator

from protocol.core.forms import Lines
from protocol.core.steps import Procedure
from protocol.meetings.briefing import lettered, rotated
from protocol.meetings.deciding import close, decision, positions
from protocol.meetings.forms import Checks, Said, SomeLines, Speech, Upper
from protocol.meetings.kinds import MeetingKind, held
from protocol.meetings.meeting import Meeting
from protocol.meetings.minutes import phrase
from protocol.meetings.room import Room, Turn
from protocol.record import Fixed, Free

CHAIR, SIDES = "arbiter", ("proponent", "objector")
LINES = 5


class Dispute(Meeting):
    background: Free = ""  # the task that it is about
    stances: dict[Fixed, Free] = {}  # by seat: what its agent last said there


class Plea(Speech):
    optional = ("points",)

    points: Annotated[Lines, Field(max_length=LINES - 1)] = ()  # the position is a line too
    evidence: SomeLines


class Ruling(Speech):
    upholds: Annotated[Literal["A", "B", "NEITHER"], Upper]
    reasons: SomeLines
    next_step: Said

    @field_validator("upholds")
    @classmethod
    def _was_shown(cls, letter: str, info: ValidationInfo) -> str:
        if letter not in (*Checks.of(info).statements, "NEITHER"):
            raise ValueError(f"there is no statement {letter}")
        return letter


def dispute(room: Room[Dispute]) -> Procedure[None]:
    meeting = room.meeting
    yield from room.at_once(*(_plea(meeting, side) for side in SIDES))
    room.check_quorum(*SIDES)

    pleas = rotated(room.last_of(*SIDES), int(meeting.task[1:]))
    title, facts = phrase("title.ruling"), {"background": meeting.background}
    ruling = yield from room.needs(Turn(CHAIR, "ruling", Ruling, title, shown=pleas, facts=facts, card=None))
    winner = lettered(pleas).get(ruling.upholds)
    ruled = decision(
        room,
        "ruled",
        ruling.position,
        options=tuple(plea.text for plea in pleas),
        dissent=positions(plea for plea in pleas if plea is not winner),
    )
    said = (
        phrase("dispute.for", seat=winner.by, ruling=ruling.position)
        if winner
        else phrase("dispute.neither", ruling=ruling.position),
        *(phrase("point", text=reason) for reason in ruling.reasons[:3]),
        phrase("next", step=ruling.next_step),
    )
    yield from close(room, ruled, said)


def _plea(meeting: Dispute, side: str) -> Turn[Plea]:
    facts = {"background": meeting.background, "stance": meeting.stances.get(side, "")}
    return Turn(side, "plea", Plea, phrase("title.plea"), facts=facts)


DISPUTE = MeetingKind("dispute", 2, Dispute, held(dispute), (CHAIR, *SIDES))
