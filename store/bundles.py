"""Messages that wait for more of themselves: a paste's tail, another bot's copy, or a recording's words."""

from typing import Any

import redis

from protocol.chat import Chat, Said
from protocol.record import Fixed, Record
from store.connection import Transaction, key

_DUE = key("held", "due")


class Bundle(Record):
    """Each bot's copy of each part, as they came."""

    parts: tuple[Said, ...]
    behind: tuple[Said, ...] = ()  # the same member's later messages
    at: float  # when the first came
    until: float
    order: Fixed | None = None  # that transcribes it. Then it is whole and taken, and `parts` are its copies
    identity: Fixed = ""  # that it was taken under


class Bundles:
    """A member has one bundle at most in each topic."""

    def __init__(self, client: redis.Redis) -> None:
        self._client: Any = client

    @staticmethod
    def slot(chat: Chat, said: Said) -> str:
        return f"{chat.key} {said.topic or 0}:{said.sender.id}"

    def get(self, slot: str) -> Bundle | None:
        raw = self._client.hget(*_place(slot))
        return Bundle.model_validate_json(raw) if raw else None

    def put(self, tx: Transaction, slot: str, bundle: Bundle) -> None:
        tx.hset(*_place(slot), bundle.model_dump_json(exclude_defaults=True))
        tx.zadd(_DUE, {slot: bundle.until})

    def drop(self, tx: Transaction, slot: str) -> None:
        tx.hdel(*_place(slot))
        tx.zrem(_DUE, slot)

    def slots(self) -> dict[str, float]:
        """With the time that each is held until."""
        return {slot.decode(): until for slot, until in self._client.zrange(_DUE, 0, -1, withscores=True)}


def _place(slot: str) -> tuple[str, str]:
    """Under a key of the group's own, where /forget finds it."""
    chat, _, member = slot.partition(" ")
    return key("held", chat), member
