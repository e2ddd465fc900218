"""What every meeting remembers from one round to the next."""

from protocol.attachments import Document
from protocol.core.kinds import State
from protocol.mail import Letter, Remark
from protocol.meetings.minutes import Entry
from protocol.meetings.seats import Seat
from protocol.record import Fixed, Free, Record
from protocol.spend import Spend

REMEMBERED = 40  # entries of earlier rounds that stay at hand. The archive has them all


class Rules(Record):
    """The settings under `meetings`, as they stood when this one was called."""

    hearing_above: float
    explore_rounds: int
    profit_above: float
    risk_at_most: int
    vetoes: int
    reviews: int
    debate_score: int
    debate_rounds: int
    document_length: int
    review_after: float


class Meeting(State):
    name: Fixed  # the procedure's
    subject: Free
    call: Letter  # that opened it
    seats: dict[Fixed, Seat]
    rules: Rules
    span: float  # seconds that it may work before it needs a person
    budget: Spend
    spent: Spend = Spend()
    deadline: float | None = None  # None while it does not have the floor
    unread: tuple[Letter, ...] = ()  # whose attachments are still to be fetched
    documents: tuple[Document, ...] = ()
    record: tuple[Entry, ...] = ()
    entries: int = 0  # how many there have been
    absent: tuple[Fixed, ...] = ()  # the seats that missed their last turn

    @property
    def remarks(self) -> tuple[Remark, ...]:
        """What members have added or forwarded."""
        added = (entry for entry in self.record if entry.by and not entry.seat)
        return tuple(Remark(by=each.by, text=each.text, forwarded_by=each.forwarded_by) for each in added)

    @property
    def title(self) -> str:
        return self.subject or self.call.attachments[0].name
