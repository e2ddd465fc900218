"""What /forget asks of the engine."""

from enum import StrEnum, auto

from protocol.record import Fixed, Free, Record
from protocol.tools import Blob

_NAMED = 8  # matches of one place that the card names


class Where(StrEnum):
    RULES = auto()
    LEDGER = auto()
    MINUTES = auto()
    VERSIONS = auto()
    SCHEDULES = auto()
    TASKS = auto()
    FILES = auto()
    TALK = auto()
    OTHER = auto()


class Matches(Record):
    count: int = 0
    names: tuple[Free, ...] = ()

    def counting(self, name: str) -> "Matches":
        names = tuple(dict.fromkeys(filter(None, (*self.names, name))))
        return Matches(count=self.count + 1, names=names[:_NAMED])


class Pass(Record):
    """How far one pass through the group's data has come: first its own keys, then its tasks."""

    scan: int | None = 0  # Redis's cursor. None once all the keys are listed
    keys: tuple[Fixed, ...] = ()  # that are listed, and not yet gone through
    within: int = 0  # the cursor in the first of them
    before: int | None = None  # the number of the last task that was looked at
    files: tuple[Fixed, ...] = ()  # of that task, not yet gone through
    spoiled: tuple[Fixed, ...] = ()  # of those, the ones whose text has the words
    is_over: bool = False
    at: float = 0

    seen: int = 0
    found: dict[Where, Matches] = {}
    busy: tuple[Fixed, ...] = ()  # tasks at work, which are left alone until they rest
    stopped: tuple[Fixed, ...] = ()


class Sweep(Record):
    """Takes a Pass one slice further."""

    words: Free
    removes: bool
    progress: Pass


class Sifted(Record):
    count: int  # of the files that have the words


class AtWork(Record):
    """Gives a Pass whose `busy` has those of the tasks that still are."""

    tasks: tuple[Fixed, ...]


class Stock(Record):
    rules: int = 0
    decisions: int = 0
    digest: Fixed = ""  # changes with what the backup holds
    backup: Blob | None = None  # None where storage is full


class BackUp(Record):
    """Gives the Stock."""


class Wipe(Record):
    """Gives the Stock as it was. Nothing is wiped unless that is what the backup holds."""

    digest: Fixed


class Repeal(Record):
    """Deletes one rule."""

    rule: Fixed


class Rewrite(Record):
    """Has Redis rewrite its files. It is given back a step further each time."""

    server: Fixed = ""  # the run that was asked; one that has restarted must be asked again
    asked: tuple[Fixed, ...] = ()
    succeeded: bool | None = None
    at: float = 0
