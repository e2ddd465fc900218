"""A new remit, or a replacement, for a seat that keeps being wrong."""

from typing import Annotated

from pydantic import Field, StringConstraints

from protocol.asking import ask
from protocol.failure import Failure
from protocol.forms import schema_of
from protocol.ledger import SeatRecord
from protocol.meetings.clerk import cause_of
from protocol.meetings.council.outcome import WIDTH, saying_all
from protocol.meetings.council.state import Precedent
from protocol.meetings.deciding import APPROVE, REJECT
from protocol.meetings.forms import Said, SomeLines
from protocol.meetings.minutes import phrase
from protocol.meetings.seats import Seat
from protocol.memory.operators import Matter
from protocol.record import Record
from protocol.steps import Done, Errand, Listen, Procedure, Status, Think, Wait
from protocol.text import clip

_REMIT, _QUESTION = WIDTH, 250  # characters. An operator sees all of a draft


class Miss(Record):
    decision: Precedent
    said: str


class Reform(Matter):
    seat: Seat
    record: SeatRecord
    misses: tuple[Miss, ...]


class Draft(Record):
    diagnosis: Said
    label: Annotated[str, StringConstraints(strip_whitespace=True, pattern=r"^[^\[\]\n]{1,32}$")]
    remit: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=_REMIT)]
    questions: Annotated[SomeLines, Field(max_length=4)]


class Reseat(Record):
    """The group's councils take this seat from now on, with a clean record."""

    seat: Seat


def reform(matter: Reform) -> Procedure[Reform | None]:
    terms, seat = matter.call.terms, matter.seat
    mail = yield from Listen("mail")
    think = Think(
        "draft",
        terms.team.router.name,
        "reform",
        matter,
        schema=schema_of(Draft),
        deadline=mail.at + terms.deadline,
        budget=terms.budget,
    )
    if isinstance(draft := (yield from ask(think, Draft)).outcome, Failure):
        said = phrase("reform.failed", seat=seat.label, cause=cause_of(draft), task=matter.task)
        yield from matter.tell("failed", saying_all([said]))
        yield from Listen("spent")  # the cancel that stopped it must not start it again
        yield from Wait("rest", Status.FAILED)
        return matter

    new = seat.but(remit=draft.remit, questions=tuple(clip(each, _QUESTION) for each in draft.questions))
    if draft.label != seat.label:
        new = new.but(label=draft.label, translations={})
    offer = (
        phrase("reform.why", seat=seat.label, right=matter.record.right, outcomes=matter.record.outcomes),
        phrase("point", text=clip(draft.diagnosis, _QUESTION)),
        phrase("reform.rewrite" if new.label == seat.label else "reform.replace", label=new.label),
        *(phrase("point", text=text) for text in (new.remit, *new.questions)),
    )
    ruling = yield from matter.put("offer", saying_all(offer), (APPROVE, REJECT))
    if ruling and ruling.choice == APPROVE:
        yield from Errand("reseat", Reseat(seat=new), Done)
        said = phrase("reform.done", name=ruling.by.name, label=new.label)
    else:
        said = phrase("reform.kept", seat=seat.label)
    yield from matter.tell("result", saying_all([said]))
    return None
