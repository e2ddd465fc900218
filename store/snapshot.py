"""Reads all stored data as it stood at one moment, and writes it into an empty store.

Tasks at rest are most of the data, so they are read in small batches while PassTo runs. One script then
reads the rest, and every task that has changed meanwhile. The blobs that were held at that moment follow, a
part at a time. Values are plain, so any Redis takes them.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

import redis

from protocol.record import Fixed, Record
from store.capacity import Capacity
from store.connection import FORMAT, FORMAT_KEY, Clock, connect, key, script
from store.errors import StoreError
from store.files import PART, read_blob
from store.holdings import BACKUP, HOLDERS
from store.tasks import TOUCHED

_NO_ROOM = "Redis has too little memory or disk for this backup. Make room, then restore again."
_OF_A_TASK = ("task", "journal", "files")
# The last two are written once, and a missing one costs little.
_IN_BATCHES = (*_OF_A_TASK, "thread", "heard")
# These speak of running processes, or would let a reader of the archive in.
_LEFT_OUT = (
    *("format", "revision", "on_duty", "alive", "polls", "pace", "holds", "restart", "console"),
    *("clock", "backup", "storage", "receipt"),
)
# What a PassTo that has had no task may have written.
_NO_DATA = (
    *_LEFT_OUT,
    *("bots", "heard", "talk", "album", "albums", "asked", "chat", "chats", "operators", "terms"),
    *("refusals", "counts", "slow_events", "losses", "aside", "bell", "held", "inbox", "order", "orders"),
)
_COMMANDS = {
    "none": "",
    "string": "SET",
    "list": "RPUSH",
    "set": "SADD",
    "hash": "HSET",
    "zset": "ZADD",
    "stream": "XADD",
}
_UNFINISHED = 0  # the format of a store that a restore has begun to fill
_BATCH = 200
_LEASE = 60  # seconds for which a backup that has died keeps blobs from being deleted


class Value(Record):
    """One key. A later value for the same key replaces an earlier one, and type `none` removes it."""

    key: Fixed
    type: Fixed
    expires_in: int = -1  # milliseconds
    parts: tuple[tuple[bytes, ...], ...] = ()
    continues: bool = False  # it adds to the value before it


class Snapshots:
    def __init__(self, url: str, now: Clock, capacity: Capacity) -> None:
        self._client, self._now, self._capacity = connect(url, patient=True), now, capacity
        self._read = script(self._client, "snapshot")

    def read(self) -> Iterator[Value]:
        began, tasks = self._now() - 60, set()  # a commit may bear a time from a little before
        names = (name for name in self._names() if _family(name) in _IN_BATCHES)
        while batch := list(islice(names, _BATCH)):
            tasks |= {name for name in batch if _family(name) in _OF_A_TASK}
            yield from map(_value, self._read(batch)[0])

        passed_over = ",".join((*_IN_BATCHES, *_LEFT_OUT, "blob"))
        self._hold_blobs()
        found, alive = self._read(
            [], [key(""), passed_over, TOUCHED, key("tasks", "with", "running"), began, *_OF_A_TASK]
        )
        values = list(map(_value, found))
        for blob in (blob for value in values if value.key == HOLDERS for blob, _ in value.parts):
            yield from self._parts_of(blob.decode())
        self._client.delete(BACKUP)
        yield from values
        alive = {task.decode() for task in alive}
        yield from (Value(key=name, type="none") for name in tasks if name.rpartition(":")[2] not in alive)

    def _parts_of(self, blob: str) -> Iterator[Value]:
        try:
            for n, part in enumerate(read_blob(self._client, blob).parts):
                self._hold_blobs()
                yield Value(key=key("blob", blob), type="list", parts=((part,),), continues=n > 0)
        except FileNotFoundError:
            raise StoreError("A file was deleted while the backup stood still. Back up again.") from None

    def _hold_blobs(self) -> None:
        with suppress(redis.OutOfMemoryError):  # a full Redis can still be backed up
            self._client.set(BACKUP, 1, ex=_LEASE)

    def check_vacant(self) -> None:
        if self._client.exists(key("on_duty")):
            raise StoreError("PassTo is running on this store. Stop it, then restore.")
        is_unfinished = self._client.get(FORMAT_KEY) == str(_UNFINISHED).encode()
        if not is_unfinished and any(_family(name) not in _NO_DATA for name in self._names()):
            raise StoreError(
                "The store already holds data, and nothing was changed. "
                "Point data_dir at a new folder, or redis_url at an empty database, then restore."
            )

    def write(self, values: Iterable[Value]) -> None:
        """One that breaks off leaves a store that no PassTo opens, and that takes the restore again."""
        try:
            self._replace_all(values)
        except redis.OutOfMemoryError:
            raise StoreError(_NO_ROOM) from None

    def _replace_all(self, values: Iterable[Value]) -> None:
        self._client.set(FORMAT_KEY, _UNFINISHED)
        for name in self._names():
            if name != FORMAT_KEY:
                self._client.delete(name)
        pipe, size = self._client.pipeline(transaction=False), 0
        for value in values:
            _write(pipe, value)
            size += sum(len(item) for part in value.parts for item in part)
            if size >= PART:
                self._send(pipe, size)
                size = 0
        self._send(pipe, size)
        self._client.set(FORMAT_KEY, FORMAT)

    def _send(self, pipe: redis.client.Pipeline, size: int) -> None:
        if self._capacity.is_exhausted_by(size):
            raise StoreError(_NO_ROOM)
        pipe.execute()

    def _names(self) -> Iterator[str]:
        return (name.decode() for name in self._client.scan_iter(key("*"), count=1000))


def is_restorable(value: Value) -> bool:
    return value.key.startswith(key("")) and _family(value.key) not in _LEFT_OUT and value.type in _COMMANDS


def _family(name: str) -> str:
    return name.split(":")[1]


def _value(read: list[Any]) -> Value:
    name, kind, expires_in, data = read
    parts: Iterable[tuple[bytes, ...]]
    match kind:
        case b"hash":
            parts = zip(data[::2], data[1::2], strict=True)
        case b"zset":
            parts = zip(data[1::2], data[::2], strict=True)
        case b"stream":
            parts = ((entry_id, *fields) for entry_id, fields in data)
        case _:
            parts = ((item,) for item in data)
    return Value(key=name.decode(), type=kind.decode(), expires_in=expires_in, parts=tuple(parts))


def _write(pipe: redis.client.Pipeline, value: Value) -> None:
    if not value.continues:
        pipe.delete(value.key)
    for part in value.parts:
        pipe.execute_command(_COMMANDS[value.type], value.key, *part)  # type: ignore[no-untyped-call]
    if value.expires_in > 0:
        pipe.pexpire(value.key, value.expires_in)
    if _family(value.key) == "order" and value.parts:  # it may have been carried out since the backup
        pipe.hset(value.key, "unsure", 1)
