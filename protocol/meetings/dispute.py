"""/dispute: each side gives its strongest case without seeing the other's, and the Router rules."""

from typing import Annotated, Literal

from pydantic import Field, ValidationInfo, field_validator

from protocol.meetings.briefing import lettered, rotated
from protocol.meetings.deciding import close, decision, positions
from protocol.meetings.forms import Checks, Said, SomeLines, Speech, Upper
from protocol.meetings.meeting import Meeting
from protocol.meetings.minutes import phrase
from protocol.meetings.sitting import Sitting, Turn
from protocol.relay.case import Case
from protocol.relay.report import Lines
from protocol.steps import Procedure
from protocol.team import Agent
from protocol.text import clip

CHAIR, SIDES = "arbiter", ("proponent", "objector")
LINES = 5
_WORK = 12_000  # characters of each deliverable


class Dispute(Meeting):
    background: str = ""  # the task that it is about
    stances: dict[str, str] = {}  # by seat: what its agent last said there


class Plea(Speech):
    points: Annotated[Lines, Field(max_length=LINES - 1)] = ()  # the position is a line too
    evidence: SomeLines


class Ruling(Speech):
    upholds: Annotated[Literal["A", "B", "NEITHER"], Upper]
    reasons: SomeLines
    next_step: Said

    @field_validator("upholds")
    @classmethod
    def _was_heard(cls, letter: str, info: ValidationInfo) -> str:
        if letter not in (*Checks.of(info).statements, "NEITHER"):
            raise ValueError(f"there is no statement {letter}")
        return letter


def dispute(room: Sitting[Dispute]) -> Procedure[None]:
    matter = room.meeting
    yield from room.at_once(*(_plea(matter, side) for side in SIDES))
    room.check_quorum(*SIDES)

    pleas = lettered(rotated(room.last_of(*SIDES), int(matter.task[1:])))
    ruling = yield from room.needs(
        Turn(
            CHAIR,
            "ruling",
            Ruling,
            phrase("title.ruling"),
            hears=list(pleas.values()),
            facts={"background": matter.background},
            checks=Checks(statements=tuple(pleas)),
            card=None,
        )
    )

    winner = pleas.get(ruling.upholds)
    ruled = decision(
        room,
        "ruled",
        ruling.position,
        options=tuple(plea.text for plea in pleas.values()),
        dissent=positions(plea for plea in pleas.values() if plea is not winner),
    )
    said = (
        phrase("dispute.for", seat=winner.by, ruling=ruling.position)
        if winner
        else phrase("dispute.neither", ruling=ruling.position),
        *(phrase("point", text=reason) for reason in ruling.reasons[:3]),
        phrase("next", step=ruling.next_step),
    )
    yield from close(room, ruled, said)


def _plea(matter: Dispute, side: str) -> Turn[Plea]:
    facts = {"background": matter.background, "stance": matter.stances.get(side, "")}
    return Turn(side, "plea", Plea, phrase("title.plea"), facts=facts)


def sides_in(case: Case) -> list[Agent]:
    """The last two agents to report on a task, the earlier one first. Those who have not come after."""
    spoke = {note.by: n for n, note in enumerate(case.history)}
    workers = case.terms.team.workers
    reported = sorted((agent for agent in workers if agent.label in spoke), key=lambda a: spoke[a.label])
    return [*reported[-2:], *(agent for agent in workers if agent not in reported)][:2]


def over(case: Case, matter: Dispute) -> Dispute:
    """The same dispute, with a task's record as its ground."""
    said = {note.by: note.text for note in case.history}
    return matter.but(
        background="\n\n".join((case.request, *(clip(work, _WORK) for work in case.work.values()))),
        stances={side: said.get(matter.seats[side].label, "") for side in SIDES},
    )
