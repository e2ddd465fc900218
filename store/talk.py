"""What was said lately around a request: the topic's talk, and the other parts of an album."""

from typing import Any

import redis

from protocol.attachments import Attachment
from protocol.chat import Chat
from protocol.mail import Remark
from protocol.record import Free, Record
from protocol.units import HOUR
from store.connection import Transaction, key

REMARKS, KEPT = 120, 2 * HOUR  # Telegram forwards up to 100 messages at once


class AlbumPart(Record):
    attachment: Attachment
    caption: Free
    at: float = 0


class Talk:
    def __init__(self, client: redis.Redis) -> None:
        self._client = client

    def note(self, tx: Transaction, chat: Chat, topic: int | None, remark: Remark, at: float) -> None:
        talk = _talk(chat, topic)
        tx.zadd(talk, {remark.model_dump_json(): at}, nx=True)
        tx.zremrangebyscore(talk, "-inf", at - KEPT)
        tx.zremrangebyrank(talk, 0, -REMARKS - 1)
        tx.expire(talk, KEPT)

    def recent(self, chat: Chat, topic: int | None, now: float) -> tuple[Remark, ...]:
        found: Any = self._client.zrangebyscore(_talk(chat, topic), now - KEPT, "+inf")
        return tuple(map(Remark.model_validate_json, found))

    def note_request(self, tx: Transaction, member: str, task: str, date: int, length: int) -> None:
        tx.set(key("asked", member), f"{task} {date} {length}", ex=KEPT)

    def last_request(self, member: str) -> tuple[str, int, int]:
        """Its task, when it was sent, and how many characters have followed it."""
        found: Any = self._client.get(key("asked", member)) or b" 0 0"
        task, date, length = found.decode().split(" ")
        return task, int(date), int(length)

    def add_to_album(self, tx: Transaction, album: str, message: int, part: AlbumPart) -> None:
        parts = key("album", part.attachment.account, album)
        tx.hset(parts, str(message), part.model_dump_json())
        tx.expire(parts, KEPT)

    def album(self, account: str, album: str) -> list[AlbumPart]:
        found: Any = self._client.hgetall(key("album", account, album))
        return [AlbumPart.model_validate_json(found[message]) for message in sorted(found, key=int)]

    def drop_album(self, tx: Transaction, account: str, album: str) -> None:
        tx.delete(key("album", account, album))


def _talk(chat: Chat, topic: int | None) -> str:
    return key("talk", chat.key, topic or 0)
