"""What an operator looks at when nothing happens: refusals, slow events, and counts of how things ended."""

from typing import Any

import redis

from protocol.record import Fixed, Record
from store.connection import Transaction, key

_REFUSALS, _COUNTS, _KEPT = key("refusals"), key("counts"), 100
_SLOW = key("slow_events")


class Refused(Record):
    at: float
    chat: int
    reason: Fixed
    sender: int | None = None
    fix: Fixed = ""


class SlowEvent(Record):
    at: float
    kind: Fixed
    seconds: float
    task: Fixed | None = None
    chat: int | None = None


class Watch:
    def __init__(self, client: redis.Redis) -> None:
        self._client = client

    def note(self, tx: Transaction, refused: Refused) -> None:
        tx.lpush(_REFUSALS, refused.model_dump_json())
        tx.ltrim(_REFUSALS, 0, _KEPT - 1)
        self.count(tx, "refusals", "")

    def refusals(self, most: int = _KEPT) -> list[Refused]:
        """The newest first."""
        return [Refused.model_validate_json(raw) for raw in self._client.lrange(_REFUSALS, 0, most - 1)]

    def note_slow(self, slow: SlowEvent) -> None:
        """Outside the event's transaction, which may never commit."""
        pipe = self._client.pipeline()
        pipe.lpush(_SLOW, slow.model_dump_json())
        pipe.ltrim(_SLOW, 0, _KEPT - 1)
        self.count(pipe, "slow", slow.kind)
        pipe.execute()

    def slow_events(self, since: float, most: int) -> list[SlowEvent]:
        """The newest first."""
        latest = map(SlowEvent.model_validate_json, self._client.lrange(_SLOW, 0, most - 1))
        return [slow for slow in latest if slow.at >= since]

    def count(self, tx: Transaction, family: str, label: str) -> None:
        tx.hincrby(_COUNTS, f"{family}:{label}")

    def counts(self, family: str) -> dict[str, int]:
        found: Any = self._client.hgetall(_COUNTS)
        named = {field.decode(): int(count) for field, count in found.items()}
        return {
            name.partition(":")[2]: count for name, count in named.items() if name.startswith(f"{family}:")
        }
