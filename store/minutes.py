"""Each group's minutes, by topic and date, and the versions of debated documents. Nothing here expires."""

from collections.abc import Sequence
from datetime import date
from typing import Any

import redis

from protocol.card import File
from protocol.chat import Chat
from protocol.meetings.minutes import Cover, Entry, Minutes
from store.connection import Transaction, key

_A_DAY = 10**9  # a listing's score is the day, then the task's number


class Archives:
    def __init__(self, client: redis.Redis) -> None:
        self._client = client

    def add(self, tx: Transaction, chat: Chat, cover: Cover, entries: Sequence[Entry]) -> None:
        """An entry that is there already stays one entry."""
        place = cover.day.toordinal() * _A_DAY + int(cover.task[1:])
        tx.zadd(key("minutes", chat.key, "topic", cover.topic or ""), {cover.task: place})
        tx.hset(key("minutes", chat.key), cover.task, cover.model_dump_json())
        if entries:
            written: Any = {entry.number: entry.model_dump_json(exclude_defaults=True) for entry in entries}
            tx.hset(key("minutes", chat.key, cover.task), mapping=written)

    def entries(self, chat: Chat, task: str) -> dict[int, Entry]:
        found: Any = self._client.hgetall(key("minutes", chat.key, task))
        return {int(number): Entry.model_validate_json(raw) for number, raw in found.items()}

    def minutes(self, chat: Chat, task: str) -> Minutes | None:
        raw = self._client.hget(key("minutes", chat.key), task)
        return Minutes.of(Cover.model_validate_json(raw), self.entries(chat, task)) if raw else None

    def meetings(self, chat: Chat) -> list[str]:
        found: Any = self._client.hkeys(key("minutes", chat.key))
        return [task.decode() for task in found]

    def latest(self, chat: Chat, topic: int | None, day: date | None, most: int) -> list[Cover]:
        first, last = (day or date.min).toordinal(), (day or date.max).toordinal()
        listing = key("minutes", chat.key, "topic", topic or "")
        tasks: Any = self._client.zrevrangebyscore(listing, (last + 1) * _A_DAY, first * _A_DAY, 0, most)
        covers: Any = self._client.hmget(key("minutes", chat.key), tasks) if tasks else []
        return [Cover.model_validate_json(raw) for raw in covers]

    def save_version(self, tx: Transaction, chat: Chat, task: str, number: int, file: File) -> None:
        tx.hset(key("versions", chat.key, task), str(number), file.model_dump_json())

    def version(self, chat: Chat, task: str, number: int) -> File | None:
        raw = self._client.hget(key("versions", chat.key, task), str(number))
        return File.model_validate_json(raw) if raw else None

    def versions(self, chat: Chat, task: str) -> int:
        return self._client.hlen(key("versions", chat.key, task))
