"""When each task and each schedule is to be woken. One look serves them all."""

from typing import Any

import redis

from store.connection import Transaction, key
from store.inbox import Due, Inbox, Woken

_TIMERS = key("tasks", "timers")
_AT_ONCE = 100


def set_timer(tx: Transaction, event: Woken | Due, at: float | None) -> None:
    """Replaces the one that it had."""
    name = event.task if isinstance(event, Woken) else f"{event.schedule}@{event.chat}"
    if at is None:
        tx.zrem(_TIMERS, name)
    else:
        tx.zadd(_TIMERS, {name: at})


class Timers:
    def __init__(self, client: redis.Redis, inbox: Inbox) -> None:
        self._client, self._inbox = client, inbox

    def ring(self, tx: Transaction, now: float) -> None:
        """Each that has run out becomes its event."""
        due: Any = self._client.zrangebyscore(_TIMERS, "-inf", now, start=0, num=_AT_ONCE)
        if due:
            tx.zrem(_TIMERS, *due)
            self._inbox.add((_event(name.decode()) for name in due), tx)


def _event(name: str) -> Woken | Due:
    id_, _, chat = name.partition("@")
    return Due(chat=int(chat), schedule=id_) if chat else Woken(task=id_)
