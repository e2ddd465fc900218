"""Tasks, their journals and their timers. Only the engine writes these."""

import sys
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from math import ceil
from typing import Any

import redis

from protocol.chat import Chat
from protocol.core.journal import Entry
from protocol.core.steps import Status
from protocol.task import Task
from store.catalogue import Catalogue, Search
from store.concordance import Concordance
from store.connection import Clock, Transaction, key
from store.holdings import Holdings
from store.inbox import Woken
from store.timers import set_timer

_LAST_ID = key("tasks", "last_id")
WEIGHT, WEIGHTS, EVICTABLE = key("tasks", "weight"), key("tasks", "weights"), key("tasks", "evictable")
TOUCHED = key("tasks", "touched")  # every task, by when it last changed
_LARGE = 4096  # bytes from which a journal entry counts against limits.storage
_RECENT = 4  # tasks of a topic that a prompt lists
_AT_ONCE = 500  # waiting tasks that are fetched
_EVICTED = 50  # tasks in one tick
_BATCH, _BATCHES = 40, 30  # tasks that a search reads at once, and how often at most


class Tasks:
    def __init__(self, client: redis.Redis, now: Clock, holdings: Holdings) -> None:
        self._client, self._now, self._holdings = client, now, holdings
        self.concordance = Concordance(client)
        self._catalogue = Catalogue(client, self.concordance.sheet)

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
            tx.hincrby(WEIGHTS, task.id, weight)
            tx.incrby(WEIGHT, weight)
        tx.set(key("task", task.id), task.model_dump_json(exclude_defaults=True))
        tx.zadd(TOUCHED, {task.id: self._now()})
        set_timer(tx, Woken(task=task.id), wake)

    def file(self, tx: Transaction, task: Task) -> None:
        """Lists a task under its new status."""
        self._unlist(tx, task)
        self.index(tx, task)
        if task.status.is_open:
            tx.zadd(key("tasks", "with", task.status), {task.id: task.since})
        if task.status is Status.RUNNING:
            tx.hset(key("running", task.chat.key), task.id, task.requester.id)
        elif task.status.is_open:
            tx.zadd(key("waiting", task.chat.key), {task.id: task.since})
        elif self._weight_of(task.id):
            tx.zadd(EVICTABLE, {task.id: task.since})

    def index(self, tx: Transaction, task: Task) -> None:
        """Has searches find it as it is now, and by none of its earlier words."""
        self._catalogue.enter(tx, task)

    def begin_concordance(self, meetings: Callable[[Chat], Iterable[str]]) -> None:
        """Once for each store. `meetings` gives the ids of a group's minutes."""
        if not self.concordance.has_begun():
            chats = (Chat(id=group) for group in self.groups())
            self.concordance.begin(TOUCHED, ((chat, task) for chat in chats for task in meetings(chat)))

    def list_as_recent(self, tx: Transaction, task: Task, retention: float) -> None:
        if task.is_relay or task.is_meeting:
            listing = key("recent", task.chat.key, task.topic or 0)
            tx.zadd(listing, {task.id: int(task.id[1:])})
            tx.zremrangebyrank(listing, 0, -_RECENT - 1)
            tx.expire(listing, ceil(retention))

    def recent(self, chat: Chat, topic: int | None) -> list[Task]:
        """The oldest first."""
        listed: Any = self._client.zrange(key("recent", chat.key, topic or 0), 0, -1)
        return [task for task_id in listed if (task := self.get(task_id.decode()))]

    def delete(self, tx: Transaction, task: Task) -> None:
        self._unlist(tx, task)
        self._catalogue.strike(tx, task)
        if not task.is_meeting:  # whose minutes stay
            self.concordance.strike(tx, task.id)
        tx.delete(key("task", task.id), key("journal", task.id))
        self._holdings.clear(tx, task.id)
        set_timer(tx, Woken(task=task.id), None)
        tx.zrem(TOUCHED, task.id)

    def running(self, chat: Chat) -> dict[str, int]:
        """Each running task's requester."""
        found: Any = self._client.hgetall(key("running", chat.key))
        return {task.decode(): int(requester) for task, requester in found.items()}

    def count_running(self, chat: Chat) -> int:
        return self._client.hlen(key("running", chat.key))

    def waiting(self, chat: Chat, most: int) -> tuple[list[str], int]:
        """The latest tasks to wait for a person, and how many there are in all."""
        waiting = key("waiting", chat.key)
        latest: Any = self._client.zrevrange(waiting, 0, most - 1)
        return [task.decode() for task in latest], self._client.zcard(waiting)

    def with_status(self, status: Status, most: int) -> tuple[list[Task], int]:
        """The latest tasks of all groups with an open status, and how many there are."""
        listing = key("tasks", "with", status)
        latest: Any = self._client.zrevrange(listing, 0, most - 1)
        tasks = [task for task_id in latest if (task := self.get(task_id.decode()))]
        return tasks, self._client.zcard(listing)

    def awaiting_a_decider(self) -> list[Task]:
        """All that wait on buttons which only some may press. The longest wait first."""
        waiting: Any = self._client.zrange(key("tasks", "with", Status.WAITING), 0, -1)
        names = [key("task", task_id.decode()) for task_id in waiting]
        batches = (self._client.mget(names[at : at + _AT_ONCE]) for at in range(0, len(names), _AT_ONCE))
        # An offer to all members is stored with no audience, so most waits need not be parsed.
        stored: Any = (raw for batch in batches for raw in batch if raw)
        return [Task.model_validate_json(raw) for raw in stored if b'"audience":' in raw]

    def search(self, search: Search, most: int, before: int | None = None) -> tuple[list[Task], int | None]:
        """The newest with a number below `before`, and the next `before` if there may be more."""
        numbers, found = self._catalogue.candidates(search, before or sys.maxsize), list[Task]()
        for _ in range(_BATCHES):
            if not (batch := list(islice(numbers, _BATCH))):
                return found, None
            stored = self._client.mget(key("task", f"T{number}") for number in batch)
            held = self.concordance.held(batch) if search.text else [b""] * len(batch)
            for raw, terms in zip(stored, held, strict=True):
                if raw and search.finds(task := Task.model_validate_json(raw), terms):
                    found.append(task)
            if len(found) > most:
                return found[:most], int(found[most - 1].id[1:])
        return found, batch[-1]

    def groups(self) -> list[int]:
        return self._catalogue.groups()

    def weight(self) -> int:
        """Bytes of files and large results."""
        return int(self._client.get(WEIGHT) or 0)

    def evict(self, tx: Transaction, cap: int) -> None:
        """Deletes ended tasks that weigh anything, to get a little under `cap`. Heavy groups lose first."""
        if (excess := self.weight() - cap) > 0:
            for task in map(self.get, self._holdings.evictable(excess + cap // 100, _EVICTED)):
                if task:
                    self.delete(tx, task)

    def _weight_of(self, task_id: str) -> int:
        return int(self._client.hget(WEIGHTS, task_id) or 0)

    def _unlist(self, tx: Transaction, task: Task) -> None:
        tx.hdel(key("running", task.chat.key), task.id)
        tx.zrem(key("waiting", task.chat.key), task.id)
        tx.zrem(EVICTABLE, task.id)
        for status in Status:
            if status.is_open:
                tx.zrem(key("tasks", "with", status), task.id)
