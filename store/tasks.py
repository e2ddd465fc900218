"""Tasks, their journals and their timers. Only the engine writes these."""

from collections.abc import Sequence
from typing import Any

import redis

from protocol.chat import Chat
from protocol.journal import Entry
from protocol.steps import Status
from protocol.task import Task
from store.connection import Transaction, key

_LAST_ID, _TIMERS = key("tasks", "last_id"), key("tasks", "timers")
_WEIGHT, _EVICTABLE = key("tasks", "weight"), key("tasks", "evictable")
_LARGE = 4096  # bytes from which a journal entry counts against limits.storage


class Tasks:
    def __init__(self, client: redis.Redis) -> None:
        self._client = client

    def new_id(self, tx: Transaction, nth: int) -> str:
        """For the `nth` task of this transaction, whose own writes cannot be read yet."""
        tx.incr(_LAST_ID)
        return f"T{int(self._client.get(_LAST_ID) or 0) + nth}"

    def get(self, task_id: str) -> Task | None:
        raw = self._client.get(key("task", task_id))
        return Task.model_validate_json(raw) if raw else None

    def journal(self, task_id: str, start: int = 0) -> list[Entry]:
        return [
            Entry.model_validate_json(raw) for raw in self._client.lrange(key("journal", task_id), start, -1)
        ]

    def save(self, tx: Transaction, task: Task, entries: Sequence[Entry], wake: float | None) -> None:
        if written := [entry.model_dump_json().encode() for entry in entries]:
            tx.rpush(key("journal", task.id), *written)
        if weight := sum(len(raw) for raw in written if len(raw) > _LARGE):
            task.weight += weight
            tx.incrby(_WEIGHT, weight)
        tx.set(key("task", task.id), task.model_dump_json(exclude_defaults=True))
        if wake is None:
            tx.zrem(_TIMERS, task.id)
        else:
            tx.zadd(_TIMERS, {task.id: wake})

    def file(self, tx: Transaction, task: Task) -> None:
        """Lists a task under its new status."""
        self._unlist(tx, task)
        if task.status is Status.RUNNING:
            tx.hset(key("running", task.chat.key), task.id, task.requester.id)
        elif task.status.is_open:
            tx.zadd(key("waiting", task.chat.key), {task.id: task.since})
        elif task.weight:
            tx.zadd(_EVICTABLE, {task.id: task.since})

    def delete(self, tx: Transaction, task: Task) -> None:
        self._unlist(tx, task)
        tx.delete(key("task", task.id), key("journal", task.id))
        tx.zrem(_TIMERS, task.id)
        tx.decrby(_WEIGHT, task.weight)

    def running(self, chat: Chat) -> dict[str, int]:
        """Each running task's requester."""
        found: Any = self._client.hgetall(key("running", chat.key))
        return {task.decode(): int(requester) for task, requester in found.items()}

    def waiting(self, chat: Chat, most: int) -> tuple[list[str], int]:
        """The latest tasks to wait for a person, and how many there are in all."""
        waiting = key("waiting", chat.key)
        latest: Any = self._client.zrevrange(waiting, 0, most - 1)
        return [task.decode() for task in latest], self._client.zcard(waiting)

    def due(self, now: float) -> list[str]:
        found: Any = self._client.zrangebyscore(_TIMERS, "-inf", now, start=0, num=20)
        return [task.decode() for task in found]

    def forget_timer(self, tx: Transaction, task_id: str) -> None:
        tx.zrem(_TIMERS, task_id)

    def weight(self) -> int:
        return int(self._client.get(_WEIGHT) or 0)

    def oldest_heavy(self) -> list[Task]:
        """The first to go when storage is short: they have ended, and hold large results."""
        found: Any = self._client.zrange(_EVICTABLE, 0, 49)
        return [task for task_id in found if (task := self.get(task_id.decode()))]

    def _unlist(self, tx: Transaction, task: Task) -> None:
        tx.hdel(key("running", task.chat.key), task.id)
        tx.zrem(key("waiting", task.chat.key), task.id)
        tx.zrem(_EVICTABLE, task.id)
