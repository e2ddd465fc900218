"""A task's files, by their content. They live here so that any machine can take the task's next step."""

from dataclasses import dataclass
from hashlib import sha256
from typing import Any

import redis
from redis.commands.core import Script

from protocol.tools import Blob
from store.connection import Transaction, key, script
from store.errors import StorageFull
from store.tasks import EVICTABLE, WEIGHT, WEIGHTS


class Files:
    def __init__(self, client: redis.Redis) -> None:
        self._client = client
        self._put = script(client, "put_file")

    def copy(self, tx: Transaction, source: str, target: str) -> None:
        """For a task that goes on with another's work."""
        found: Any = self._client.hgetall(key("files", source))
        if size := sum(map(len, found.values())):
            tx.hset(key("files", target), mapping=found)
            tx.hincrby(WEIGHTS, target, size)
            tx.incrby(WEIGHT, size)

    def of(self, task: str, cap: int) -> "TaskFiles":
        """`cap` is for the files of all tasks together."""
        return TaskFiles(self._client, self._put, task, cap)


@dataclass(frozen=True)
class TaskFiles:
    _client: redis.Redis
    _put: Script
    _task: str
    _cap: int

    def get(self, blob: Blob) -> bytes:
        content: Any = self._client.hget(key("files", self._task), blob.digest)
        if content is None:
            raise FileNotFoundError(f"{self._task} has no file {blob.digest}")
        return bytes(content)

    def put(self, content: bytes) -> Blob:
        blob = Blob(digest=sha256(content).hexdigest(), size=len(content))
        keys = [key("files", self._task), key("task", self._task), WEIGHT, WEIGHTS, EVICTABLE]
        if not self._put(keys, [self._task, blob.digest, content, self._cap]):
            raise StorageFull
        return blob
