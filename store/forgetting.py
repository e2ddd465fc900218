"""Takes words out of what is stored."""

from typing import Any

import redis

from protocol.journal import Entry, Opening
from protocol.steps import Found
from protocol.task import Task
from store.connection import Transaction, key
from store.tasks import WEIGHT, WEIGHTS


class Forgetting:
    def __init__(self, client: redis.Redis) -> None:
        self._client: Any = client

    def blank(self, tx: Transaction, task: Task) -> None:
        """Leaves only the names and times of the steps before the task's last opening, and no file."""
        journal = key("journal", task.id)
        for n, raw in enumerate(self._client.lrange(journal, 0, task.round - 1)):
            entry = Entry.model_validate_json(raw)
            empty = Opening(state={}) if isinstance(entry.result, Opening) else Found(data={})
            tx.lset(journal, n, entry.but(result=empty).model_dump_json())
        tx.delete(key("files", task.id))
        tx.decrby(WEIGHT, int(self._client.hget(WEIGHTS, task.id) or 0))
        tx.hdel(WEIGHTS, task.id)
