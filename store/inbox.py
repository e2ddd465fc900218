"""Everything that happens reaches the engine through here, in order, and leaves only when it is handled."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import Annotated, Any, Literal

import redis
from pydantic import Field, TypeAdapter

from protocol.attachments import Document
from protocol.chat import Joined, Pressed, Said, Upgraded
from protocol.core.journal import Result
from protocol.failure import Failure
from protocol.record import Fixed, Free, Record
from protocol.speech import Transcript
from store.connection import REVISION, Clock, Command, Replies, Transaction, begin, key, lua

INBOX, _BELL = key("inbox"), key("bell")
_ASIDE, _KEPT_ASIDE = key("aside"), 100


class Settled(Record):
    kind: Literal["settled"] = "settled"
    task: Fixed
    order: Fixed
    result: Result


class Woken(Record):
    """A task's timer ran out, or a worker that it needs is offline."""

    kind: Literal["woken"] = "woken"
    task: Fixed


class Due(Record):
    """A schedule's time has come, or its run has come to rest."""

    kind: Literal["due"] = "due"
    chat: int
    schedule: Fixed


class Released(Record):
    """A message has been held long enough."""

    kind: Literal["released"] = "released"
    slot: Fixed


class Transcribed(Record):
    kind: Literal["transcribed"] = "transcribed"
    slot: Fixed
    order: Fixed
    result: Annotated[Transcript | Failure, Field(discriminator="kind")]


class Asked(Record):
    """A request from a script."""

    kind: Literal["asked"] = "asked"
    id: Fixed
    chat: int
    topic: int | None = None
    text: Free
    source: Free  # the name that it goes by
    until: float  # when the script gives up, and the request with it
    documents: tuple[Document, ...] = ()
    staged: dict[Fixed, Fixed] = {}  # their blobs' ids, by digest


class Alert(Record):
    """Something for the operators to know."""

    kind: Literal["alert"] = "alert"
    phrase: Fixed
    values: dict[Fixed, Free] = {}


class Proposal(Record):
    """The config's keys that wait for a restart. With none, the proposal before it is withdrawn."""

    kind: Literal["proposal"] = "proposal"
    keys: tuple[Fixed, ...]
    supervised: bool  # by `passto up`, which can do it
    proposer: Fixed
    id: Fixed = ""


Event = Annotated[
    Said
    | Pressed
    | Joined
    | Upgraded
    | Settled
    | Woken
    | Due
    | Released
    | Transcribed
    | Asked
    | Alert
    | Proposal,
    Field(discriminator="kind"),
]
_EVENT: TypeAdapter[Event] = TypeAdapter(Event)


@dataclass(frozen=True)
class Item:
    id: bytes
    at: float
    raw: bytes
    task: str  # that waits for it, known even where the event cannot be read
    read_ahead: Replies

    def event(self) -> Event:
        return _EVENT.validate_json(self.raw)


class Inbox:
    def __init__(self, client: redis.Redis, now: Clock) -> None:
        self._client, self._now = client, now

    def add(self, events: Iterable[Event], tx: Transaction | None = None) -> None:
        pipe = self._client.pipeline() if tx is None else tx
        for event in events:
            pipe.xadd(INBOX, {"at": self._now(), "event": event.model_dump_json()})
        if tx is None:
            pipe.execute()

    def first(self, tx: Transaction, wait: float, today: date) -> Item | None:
        """Waits for an event, begins `tx`, and reads the event and what it needs, in one round trip."""
        commands: list[Command] = [("WATCH", REVISION), ("EVAL", lua("first"), 1, INBOX, key(""), str(today))]
        if block := round(wait * 1000):
            commands.insert(0, ("XREAD", "COUNT", 1, "BLOCK", block, "STREAMS", INBOX, _BELL, 0, "$"))
        if not (found := begin(tx, *commands)[-1]):
            return None
        item, at, event, task, reads = found
        return Item(item, float(at), event, task.decode(), dict(_reply(*read) for read in reads))

    def wake(self) -> None:
        """Ends a wait in `first`, and leaves nothing behind."""
        pipe = self._client.pipeline(transaction=False)  # a reader sees nothing of what a transaction undoes
        pipe.xadd(_BELL, {"": ""})
        pipe.delete(_BELL)
        pipe.execute()

    def length(self) -> int:
        return self._client.xlen(INBOX)

    def remove(self, tx: Transaction, item: Item) -> None:
        tx.xdel(INBOX, item.id)

    def set_aside(self, raw: bytes | str) -> None:
        """Keeps the last things that could not be read, for whoever looks into why."""
        self._client.lpush(_ASIDE, raw)
        self._client.ltrim(_ASIDE, 0, _KEPT_ASIDE - 1)


def _reply(command: list[bytes], reply: Any) -> tuple[tuple[str, ...], Any]:
    if command[0] == b"HGETALL":  # a script gives it as a flat list
        reply = dict(zip(reply[::2], reply[1::2], strict=True))
    return tuple(word.decode() for word in command), reply
