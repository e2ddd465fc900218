"""A new remit, or a replacement, for a seat that keeps being wrong."""

from typing import Annotated

from pydantic import Field, StringConstraints

from protocol.core.asking import ask
from protocol.core.chores import WIDTH, Chore
from protocol.core.kinds import Kind
from protocol.core.questions import APPROVE, REJECT
from protocol.core.steps import Done, Errand, Listen, Procedure, Status, Think, Wait
from protocol.failure import Failure
from protocol.ledger.decisions import SeatRecord
from protocol.meetings.council.state import Precedent
from protocol.meetings.forms import Said, SomeLines
from protocol.meetings.minutes import phrase
from protocol.meetings.seats import Seat
from protocol.record import Free, Record
from protocol.text import clip
from protocol.wording import cause_of

_REMIT, _QUESTION = WIDTH, 250  # characters. An operator sees all of a draft


class Miss(Record):
    decision: Precedent
    said: Free


class Reform(Chore):
    seat: Seat
    record: SeatRecord
    misses: tuple[Miss, ...]


class Draft(Record):
    diagnosis: Said
    label: Annotated[Free, StringConstraints(strip_whitespace=True, pattern=r"^[^\[\]\n]{1,32}$")]
    remit: Annotated[Free, StringConstraints(strip_whitespace=True, min_length=1, max_length=_REMIT)]
    questions: Annotated[SomeLines, Field(max_length=4)]


class Reseat(Record):
    """The group's councils take this seat from now on, with a clean record."""

    seat: Seat


def reform(chore: Reform) -> Procedure[Reform | None]:
    terms, seat = chore.call.terms, chore.seat
    mail = yield from Listen("mail")
    think = Think(
        "draft",
        terms.team.router.name,
        "reform",
        chore,
        form=Draft,
        deadline=mail.at + terms.deadline,
        budget=terms.budget,
    )
    if isinstance(draft := (yield from ask(think, Draft)).outcome, Failure):
        said = phrase("reform.failed", seat=seat.label, cause=cause_of(draft), task=chore.task)
        yield from chore.tell("failed", said)
        yield from Listen("spent")  # the cancel that stopped it must not start it again
        yield from Wait("rest", Status.FAILED)
        return chore

    new = seat.but(remit=draft.remit, questions=tuple(clip(each, _QUESTION) for each in draft.questions))
    if draft.label != seat.label:
        new = new.but(label=draft.label, translations={})
    offer = (
        phrase("reform.why", seat=seat.label, right=chore.record.right, outcomes=chore.record.outcomes),
        phrase("point", text=clip(draft.diagnosis, _QUESTION)),
        phrase("reform.rewrite" if new.label == seat.label else "reform.replace", label=new.label),
        *(phrase("point", text=text) for text in (new.remit, *new.questions)),
    )
    choice = yield from chore.put("offer", offer, (APPROVE, REJECT))
    if choice and choice.name == APPROVE:
        yield from Errand("reseat", Reseat(seat=new), Done)
        said = phrase("reform.done", name=choice.by.name, label=new.label)
    else:
        said = phrase("reform.kept", seat=seat.label)
    yield from chore.tell("result", said)
    return None


REFORM = Kind("reform", 2, Reform, reform)
