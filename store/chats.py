"""What is remembered of chats: ids and titles, the messages that were heard, and which belong to a task."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import redis

from protocol.chat import Chat, Joined, Place
from protocol.foreign import one_line
from protocol.record import Fixed, Free, Record
from protocol.team import ENGLISH, Language
from protocol.units import DAY, MINUTE
from store.connection import Transaction, key

MOVED, _CAME_FROM = key("chats", "moved"), key("chats", "came_from")
_GREETED = key("chats", "greeted")
_JOINS = key("chats", "joins")
_RECENT = 5  # requests
_REDELIVERY = 2 * DAY  # Telegram keeps an update for one


class Thread(Record):
    """What a message has to do with a task, or the schedule that it set."""

    task: Fixed = ""
    schedule: Fixed | None = None
    agent: Fixed | None = None  # gets the replies to it
    digest: Fixed | None = None  # of a member's words, to tell a real edit from an idle one


class _Title(Record):
    text: Free


class Chats:
    def __init__(self, client: redis.Redis) -> None:
        self._client = client

    def find(self, chat_id: int) -> Chat:
        if (chat := Chat(id=chat_id)).can_be_upgraded:
            new = self._client.hget(MOVED, str(chat_id))
            return Chat(id=int(new), was=chat_id) if new else chat
        old = self._client.hget(_CAME_FROM, str(chat_id))
        return Chat(id=chat_id, was=int(old)) if old else chat

    def name(self, tx: Transaction, chat: Chat, title: str) -> None:
        """As a record under a key of the group's own, where /forget finds it."""
        tx.hset(key("chat", chat.key), "title", _Title(text=one_line(title, 60)).model_dump_json())

    def title(self, chat: Chat) -> str:
        raw = self._client.hget(key("chat", chat.key), "title")
        return _Title.model_validate_json(raw).text if raw else ""

    def titles(self, keys: Sequence[int]) -> dict[int, str]:
        """By the chats' keys, of those that have one."""
        pipe = self._client.pipeline(transaction=False)
        for each in keys:
            pipe.hget(key("chat", each), "title")
        found = zip(keys, pipe.execute(), strict=True)
        return {each: _Title.model_validate_json(raw).text for each, raw in found if raw}

    def note_language(self, tx: Transaction, chat: Chat, language: Language) -> None:
        tx.lpush(_languages_key(chat), language)
        tx.ltrim(_languages_key(chat), 0, _RECENT - 1)

    def usual_language(self, chat: Chat) -> Language:
        """Of its recent requests. In a tie, the later one's."""
        recent: Any = self._client.lrange(_languages_key(chat), 0, -1)
        return str(Counter(recent).most_common(1)[0][0].decode()) if recent else ENGLISH

    def upgrade(self, tx: Transaction, old: int, new: int) -> None:
        tx.hset(MOVED, str(old), new)
        tx.hset(_CAME_FROM, str(new), old)

    def hold_join(self, tx: Transaction, join: Joined, until: float) -> None:
        tx.zadd(_JOINS, {join.model_dump_json(): until})
        tx.expire(_JOINS, _REDELIVERY)

    def take_joins(self, tx: Transaction, now: float) -> list[Joined]:
        due: Any = self._client.zrangebyscore(_JOINS, "-inf", now)
        if due:
            tx.zrem(_JOINS, *due)
        return [Joined.model_validate_json(raw) for raw in due]

    def is_first(self, tx: Transaction, identity: str, seconds: int = _REDELIVERY) -> bool:
        heard = key("heard", identity)
        if self._client.exists(heard):
            return False
        tx.set(heard, "", ex=seconds)
        return True

    def was_heard(self, identity: str) -> bool:
        return bool(self._client.exists(key("heard", identity)))

    def take_for(self, tx: Transaction, identity: str, task: str) -> None:
        tx.set(key("heard", identity), task, ex=_REDELIVERY)

    def taken_for(self, identity: str) -> str:
        task: Any = self._client.get(key("heard", identity))
        return str(task.decode()) if task else ""

    def count_in_minute(self, tx: Transaction, chat: Chat, member: int, now: float) -> int:
        """How often this member has been counted here, in a minute that began with the first time."""
        tally = key("pace", "member", chat.key, member)
        since, count = map(float, (self._client.get(tally) or b"0 0").split())
        if now - since >= MINUTE:
            since, count = now, 0
        tx.set(tally, f"{since} {count + 1}", ex=2 * MINUTE)
        return int(count) + 1

    def first_greeting(self, tx: Transaction, chat: Chat) -> bool:
        tx.sadd(_GREETED, chat.key)
        return not self._client.sismember(_GREETED, str(chat.key))

    def thread_at(self, place: Place) -> Thread | None:
        raw = self._client.get(_thread_key(place))
        return Thread.model_validate_json(raw) if raw else None

    def tie(self, tx: Transaction, place: Place, thread: Thread, seconds: float) -> None:
        tx.set(_thread_key(place), thread.model_dump_json(exclude_none=True), ex=max(1, round(seconds)))


def _languages_key(chat: Chat) -> str:
    return key("chats", "languages", chat.key)


def _thread_key(place: Place) -> str:
    return key("thread", place.chat, "" if place.is_shared else place.account, place.message)
