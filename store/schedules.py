"""Each group's schedules. Only the engine writes these."""

from collections.abc import Sequence
from typing import Any

import redis

from protocol.chat import Chat
from protocol.core.steps import Status
from protocol.schedules.schedule import Schedule
from protocol.task import Task
from store.connection import Transaction, key
from store.inbox import Due, Inbox
from store.timers import set_timer

_GROUPS, _IMPORTED = key("schedules", "groups"), key("schedules", "imported")


class Schedules:
    def __init__(self, client: redis.Redis, inbox: Inbox) -> None:
        self._client: Any = client
        self._inbox = inbox

    def add(self, tx: Transaction, chat: Chat, *schedules: Schedule) -> list[Schedule]:
        """Gives them their ids. Once for a chat in one transaction, whose own writes cannot be read yet."""
        counter = key("schedules", chat.key, "last_id")
        last = int(self._client.get(counter) or 0)
        added = [each.but(id=f"S{number}") for number, each in enumerate(schedules, last + 1)]
        tx.incrby(counter, len(added))
        tx.sadd(_GROUPS, chat.key)
        for schedule in added:
            self.save(tx, chat, schedule)
        return added

    def save(self, tx: Transaction, chat: Chat, schedule: Schedule) -> None:
        tx.hset(key("schedules", chat.key), schedule.id, schedule.model_dump_json(exclude_defaults=True))
        set_timer(tx, Due(chat=chat.key, schedule=schedule.id), schedule.due)

    def delete(self, tx: Transaction, chat: Chat, schedule: Schedule) -> None:
        tx.hdel(key("schedules", chat.key), schedule.id)
        set_timer(tx, Due(chat=chat.key, schedule=schedule.id), None)

    def get(self, chat: Chat, schedule_id: str) -> Schedule | None:
        raw = self._client.hget(key("schedules", chat.key), schedule_id)
        return Schedule.model_validate_json(raw) if raw else None

    def every(self, chat: Chat) -> list[Schedule]:
        return list(map(Schedule.model_validate_json, self._client.hvals(key("schedules", chat.key))))

    def count(self, chat: Chat) -> int:
        return int(self._client.hlen(key("schedules", chat.key)))

    def groups(self) -> list[int]:
        """That have ever had one."""
        return list(map(int, self._client.smembers(_GROUPS)))

    def follow(self, tx: Transaction, task: Task) -> None:
        """A run that comes to rest wakes its schedule."""
        if task.schedule and task.status is not Status.RUNNING:
            self._inbox.add([Due(chat=task.chat.key, schedule=task.schedule)], tx)

    def first_imports(self, tx: Transaction, names: Sequence[str]) -> list[str]:
        """Those that were never seen before, so that one which was deleted since does not come back."""
        known = self._client.smismember(_IMPORTED, names)
        if new := [name for name, is_known in zip(names, known, strict=True) if not is_known]:
            tx.sadd(_IMPORTED, *new)
        return new
