"""What meetings ask of the engine, and what it answers."""

from protocol.attachments import Document
from protocol.ledger.decisions import Decision
from protocol.mail import Remark
from protocol.meetings.minutes import Entry
from protocol.meetings.seats import Seat
from protocol.record import Fixed, Free, Record


class TakeFloor(Record):
    """Joins the topic's line. A meeting loses the floor whenever it stops running."""

    wait: bool  # until it is first in line, or cancelled


class Floor(Record):
    at: float
    behind: Fixed | None = None  # the meeting that has it


class ReadPolicy(Record):
    """Gives the group's Policy."""


class Reseat(Record):
    """Gives the same seats as the config has them now, as a Seating."""

    seats: tuple[Seat, ...]


class Archive(Record):
    """Adds to the minutes. With `read_back` it gives the whole Minutes, else Done."""

    subject: Free
    entries: tuple[Entry, ...]
    read_back: bool = False


class SaveVersion(Record):
    number: int
    name: Free  # of the file that it comes back as
    text: Free


class Enter(Record):
    """Gives the Decision back with its id and dates."""

    decision: Decision
    review_after: float


class Work(Record):
    headline: Free
    plan: Free
    changes: tuple[Free, ...] = ()  # that prevail over the plan


class HandOver(Record):
    """Starts a relay task."""

    work: Work
    decision: Decision
    documents: tuple[Document, ...]
    forwards: tuple[Remark, ...] = ()
