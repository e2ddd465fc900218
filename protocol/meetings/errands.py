"""What meetings ask of the engine, and what it answers. The handlers are in router/meetings/errands.py."""

from protocol.attachments import Document
from protocol.ledger import Decision
from protocol.meetings.minutes import Entry
from protocol.record import Record
from protocol.relay.case import Case


class TakeFloor(Record):
    """Joins the topic's line. A meeting loses the floor whenever it stops running."""

    wait: bool  # until it is first in line, or cancelled


class Floor(Record):
    at: float
    behind: str | None = None  # the meeting that has it


class ReadPolicy(Record):
    """Gives the group's Policy."""


class Archive(Record):
    """Adds to the minutes. With `read_back` it gives the whole Minutes, else Done."""

    subject: str
    entries: tuple[Entry, ...]
    read_back: bool = False


class SaveVersion(Record):
    number: int
    name: str  # of the file that it comes back as
    text: str


class Enter(Record):
    """Gives the Decision back with its id and dates."""

    decision: Decision
    review_after: float


class Work(Record):
    headline: str
    plan: str
    changes: tuple[str, ...] = ()  # that prevail over the plan


class HandOver(Record):
    """Starts a relay task."""

    work: Work
    decision: Decision
    documents: tuple[Document, ...]


class RaiseDispute(Record):
    """Starts a dispute over a relay task, as a task of its own."""

    case: Case
    by: str  # agents' names
    against: str


class Started(Record):
    task: str
