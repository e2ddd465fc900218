"""The line of meetings in each topic. The first has the floor."""

from typing import Any

import redis

from protocol.core.steps import Status
from protocol.task import Task
from store.connection import Transaction, key
from store.inbox import Inbox, Woken


class Floors:
    def __init__(self, client: redis.Redis, inbox: Inbox) -> None:
        self._client, self._inbox = client, inbox

    def join(self, tx: Transaction, task: Task) -> str:
        """Returns the meeting that has the floor."""
        line = self._line(task)
        tx.zadd(_key(task), {task.id: max(line.values(), default=0) + 1}, nx=True)
        return next(iter(line), task.id)

    def follow(self, tx: Transaction, task: Task) -> None:
        """A meeting that no longer runs leaves the line, and the next is woken."""
        if not task.is_meeting or task.status is Status.RUNNING:
            return
        tx.zrem(_key(task), task.id)
        self._inbox.add([Woken(task=other) for other in self._line(task) if other != task.id][:1], tx)

    def _line(self, task: Task) -> dict[str, float]:
        found: Any = self._client.zrange(_key(task), 0, -1, withscores=True)
        return {meeting.decode(): place for meeting, place in found}


def _key(task: Task) -> str:
    return key("floor", task.chat.key, task.topic or "")
