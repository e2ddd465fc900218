"""After a decision: its outcome, the three questions, and a new start for a seat that keeps being wrong."""

from collections.abc import Iterable
from itertools import count
from typing import Annotated

from pydantic import Field, StringConstraints

from protocol.asking import ask, schema_of
from protocol.failure import Failure
from protocol.ledger import Review, SeatRecord
from protocol.mail import Wish
from protocol.meetings.council.state import Precedent
from protocol.meetings.deciding import APPROVE, PATIENCE, REJECT
from protocol.meetings.errands import Done
from protocol.meetings.forms import Said, SomeLines
from protocol.meetings.minutes import Phrase, phrase
from protocol.meetings.seats import Seat
from protocol.meetings.sitting import cause_of
from protocol.memory.learning import Noted, Unsay
from protocol.memory.operators import Matter, Saying
from protocol.record import Record
from protocol.steps import Errand, Listen, Procedure, Status, Think, Wait
from protocol.text import clip

_REMIT, _QUESTION = 1000, 250  # characters. An operator sees all of a draft


class LookBack(Matter):
    decision: str
    review: Review
    questions: Phrase
    lapse: float | None = None  # until when an answer is taken, once the outcome is entered
    is_over: bool = False


class Conclude(Record):
    """Enters the outcome, and gives Concluded."""

    decision: str
    review: Review


class Explain(Record):
    """Adds a member's answer to the outcome, and gives Concluded."""

    decision: str
    text: str


class Concluded(Record):
    said: tuple[Phrase, ...]
    taken: bool = True


def look_back(matter: LookBack) -> Procedure[LookBack | None]:
    """The outcome is entered first, so nothing is lost where nobody answers.

    A member's words end the round, and the next one blanks it: they may hold what must not be kept.
    """
    over = matter.but(review=matter.review.but(lesson=""), is_over=True)
    if matter.is_over or matter.lapse is not None:
        yield from Errand("unsay", Unsay(), Noted)
        if matter.is_over:
            return None
    else:
        conclude = Conclude(decision=matter.decision, review=matter.review)
        entered = yield from Errand("enter", conclude, Concluded)
        if matter.review.lesson:
            yield from matter.tell("entered", _saying(entered.said))
            return over
        yield from matter.tell("questions", _saying((*entered.said, matter.questions)))

    mail = yield from Listen("mail")
    lapse, waits = matter.lapse or mail.at + PATIENCE, count()
    while not mail.letters:
        if mail.at >= lapse:
            return None
        mail = yield from Wait(f"{next(waits)}/wait", Status.WAITING, until=lapse)
    for n, letter in enumerate(mail.letters):
        explain = Explain(decision=matter.decision, text=letter.text if letter.wish is Wish.REPLY else "")
        explained = yield from Errand(f"{n}/explain", explain, Concluded)
        yield from matter.tell(f"{n}/answer", _saying(explained.said))
        if explained.taken:
            return over
    return matter.but(lapse=lapse)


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
        yield from matter.tell("failed", _saying([said]))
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
    ruling = yield from matter.put("offer", _saying(offer), (APPROVE, REJECT))
    if ruling and ruling.choice == APPROVE:
        yield from Errand("reseat", Reseat(seat=new), Done)
        said = phrase("reform.done", name=ruling.by.name, label=new.label)
    else:
        said = phrase("reform.kept", seat=seat.label)
    yield from matter.tell("result", _saying([said]))
    return None


def _saying(said: Iterable[Phrase]) -> Saying:
    return lambda words: "\n".join(each.said(words, _REMIT) for each in said)
