"""A group's decisions. Every meeting writes its own here, and none expires."""

from protocol.chat import Person
from protocol.record import Record


class Position(Record):
    seat: str  # its file's name, so that a record outlasts a new label
    label: str
    text: str  # word for word


class Decision(Record):
    id: str = ""  # as "D0001", counted per group. The ledger gives it
    task: str
    meeting: str  # the procedure's name
    question: str
    outcome: str  # has its words under `meeting.outcome` in the locale files
    action: str  # what was chosen, or what was rejected
    decided_by: Person | None = None  # None where the chair ruled, or the meeting's rules did
    options: tuple[str, ...] = ()
    dissent: tuple[Position, ...] = ()
    assumptions: tuple[str, ...] = ()
    positions: tuple[Position, ...] = ()  # each seat's last
    at: float = 0
    review_at: float = 0
