"""A task's files, read and written in parts. They live here so that any machine can take its next step.

All but `hand_over` blocks, and is not for the engine's thread. store/holdings.py has the layout.
"""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from secrets import token_hex
from typing import IO, Any

import redis

from protocol.pieces import pieces, size_of
from protocol.task import Task
from protocol.tools import Blob
from store.capacity import Capacity
from store.connection import Clock, Transaction, key
from store.errors import Lack, StorageFull
from store.holdings import LOOSE, Holdings

PART = 250_000  # bytes; with Redis's own header, it still fits an allocation of 256 KiB
_ABANDONED_AFTER = 60  # seconds without a new part
_STAGED_FOR = 900  # seconds, in which the request's other files are read and the Router takes it


@dataclass(frozen=True)
class Stream:
    size: int
    parts: Iterator[bytes]


@dataclass(frozen=True)
class Files:
    client: redis.Redis
    now: Clock
    holdings: Holdings
    capacity: Capacity

    def of(self, task: str, cap: int) -> "TaskFiles":
        """`cap` is for the files of all tasks together."""
        return TaskFiles(self, task, cap)

    def fill(self, blob: str, file: IO[bytes]) -> Lack | None:
        left = size_of(file)
        for part in pieces(file, PART):
            # Others may be writing too, so what is still to come is weighed again and again.
            if left > PART and (lack := self.capacity.lack_in_server(left)):
                return lack
            pipe = self.client.pipeline()
            pipe.zadd(LOOSE, {blob: self.now() + _ABANDONED_AFTER})
            pipe.rpush(key("blob", blob), part)
            pipe.execute()
            left -= len(part)
        return None


class Staging:
    """Files for a task that is yet to start."""

    def __init__(self, files: Files) -> None:
        self._files = files
        self.staged: dict[str, str] = {}  # the blobs' ids by digest, as `hand_over` takes them

    def check_fits(self, size: int) -> None:
        if lack := self._files.capacity.lack_in_server(size):
            raise StorageFull(lack)

    def put(self, file: IO[bytes]) -> Blob:
        files, blob = self._files, _blob_of(file)
        if blob.digest not in self.staged:
            self.check_fits(blob.size)
            if lack := files.fill(name := _new_id(blob.size), file):
                files.holdings.discard(name)
                raise StorageFull(lack)
            files.client.zadd(LOOSE, {name: files.now() + _STAGED_FOR}, xx=True)
            self.staged[blob.digest] = name
        return blob


class TaskFiles:
    def __init__(self, files: Files, task: str, cap: int) -> None:
        self._client: Any = files.client
        self._fill, self._holdings, self._capacity = files.fill, files.holdings, files.capacity
        self._task, self._cap = task, cap

    def read(self, digest: str) -> Stream:
        """Raises FileNotFoundError, as its parts do if the file is deleted meanwhile."""
        blob, whole = self._client.hmget(key("files", self._task), f"@{digest}", digest)
        if whole is not None:
            return Stream(len(whole), iter([whole]))
        if blob is None:
            raise FileNotFoundError(f"{self._task} has no file {digest}")
        return read_blob(self._client, blob.decode())

    def check_fits(self, size: int) -> None:
        """Raises what `put` would, for whoever can then save fetching the file."""
        if lack := self._capacity.lack(self._group, size, self._cap):
            raise self._refusal(lack, size)

    def put(self, file: IO[bytes]) -> Blob:
        """Raises StorageFull, and then the operators are told."""
        blob = _blob_of(file)
        held = key("files", self._task)
        if not any(self._client.hexists(held, field) for field in (f"@{blob.digest}", blob.digest)):
            self.check_fits(blob.size)
            self._write(blob.digest, file, self._group, self._cap)
        return blob

    def replace(self, digest: str, file: IO[bytes]) -> None:
        """Under the old digest, which the journal knows it by. Only the server's own room can refuse it."""
        self._write(digest, file)

    @cached_property
    def _group(self) -> int:
        if (raw := self._client.get(key("task", self._task))) is None:
            raise FileNotFoundError(f"{self._task} is gone")
        return Task.model_validate_json(raw).chat.key

    def _write(self, digest: str, file: IO[bytes], *within: int) -> None:
        size = size_of(file)
        blob = _new_id(size)
        try:
            obstacle = self._fill(blob, file) or self._holdings.link(
                self._task, digest, blob, _parts_in(size), *within
            )
        except redis.OutOfMemoryError:  # of a server that does not tell its memory
            obstacle = Lack.MEMORY
        if not obstacle:
            return
        self._holdings.discard(blob)
        if obstacle == "gone":
            raise FileNotFoundError(f"{self._task} is gone")
        if obstacle == "swept":
            raise redis.TimeoutError("a file took so long to store that its start was deleted")
        raise self._refusal(Lack(obstacle), size)

    def _refusal(self, lack: Lack, size: int) -> StorageFull:
        self._capacity.report(lack, self._group, size)
        return StorageFull(lack)


def hand_over(holdings: Holdings, tx: Transaction, task: Task, staged: Mapping[str, str], cap: int) -> None:
    """Gives staged blobs to the task that this transaction has started. It moves no byte."""
    for digest, blob in staged.items():
        holdings.link(
            task.id, digest, blob, _parts_in(int(blob.partition("-")[0])), task.chat.key, cap, tx=tx
        )


def read_blob(client: redis.Redis, blob: str) -> Stream:
    def parts() -> Iterator[bytes]:
        for index in range(_parts_in(size)):
            part: Any = client.lindex(key("blob", blob), index)
            if part is None:
                raise FileNotFoundError(f"the file {blob} was deleted while it was read")
            yield part

    size = int(blob.partition("-")[0])
    return Stream(size, parts())


def _blob_of(file: IO[bytes]) -> Blob:
    digest = sha256()
    for piece in pieces(file):
        digest.update(piece)
    return Blob(digest=digest.hexdigest(), size=size_of(file))


def _new_id(size: int) -> str:
    return f"{size}-{token_hex(12)}"


def _parts_in(size: int) -> int:
    return math.ceil(size / PART)
