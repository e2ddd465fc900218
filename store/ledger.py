"""Each group's decisions, its seats' records, and the seats that it has of its own.

Only a search and an export read more decisions than they return.
"""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

import redis

from protocol.chat import Chat
from protocol.grammar.text import fold, spellings
from protocol.ledger.decisions import Decision, SeatRecord, decision_id
from protocol.meetings.seats import Seat
from protocol.memory.likeness import nearest
from store.connection import Transaction, key

_GROUPS, _REMINDERS = key("ledger", "groups"), key("ledger", "reminders")
_PAGE = 500
_INDEXED = 1000  # characters of each part of a decision that a search looks at


class Ledger:
    def __init__(self, client: redis.Redis) -> None:
        self._client: Any = client

    # Decisions

    def enter(self, tx: Transaction, chat: Chat, decision: Decision) -> Decision:
        """Gives it the group's next id. One a transaction, whose own writes cannot be read yet."""
        decision = decision.but(id=decision_id(self.count(chat) + 1))
        tx.incr(_key(chat, "last_id"))
        tx.sadd(_GROUPS, chat.key)
        tx.zadd(_REMINDERS, {f"{chat.key} {decision.id}": decision.review_at})
        self.save(tx, chat, decision)
        return decision

    def save(self, tx: Transaction, chat: Chat, decision: Decision) -> None:
        """Replaces all that was known of it, the words that it is found by too."""
        tx.hset(_key(chat), decision.id, decision.model_dump_json(exclude_defaults=True))
        tx.hset(_key(chat, "words"), decision.id, _words(decision))
        if decision.review or decision.is_practice:
            tx.zrem(_key(chat, "reviews"), decision.id)
            tx.zrem(_key(chat, "collapses"), decision.id)
            self.reminded(tx, chat.key, decision.id)
            return
        tx.zadd(_key(chat, "reviews"), {decision.id: decision.review_at})
        if decision.unanimous:
            tx.zadd(_key(chat, "collapses"), {decision.id: decision.at})

    def groups(self) -> list[int]:
        """The key of each chat that has a decision."""
        return sorted(map(int, self._client.smembers(_GROUPS)))

    def count(self, chat: Chat) -> int:
        return int(self._client.get(_key(chat, "last_id")) or 0)

    def get(self, chat: Chat, id_: str) -> Decision | None:
        return next(iter(self._read(chat, [id_])), None)

    def latest(self, chat: Chat, most: int, skip: int = 0) -> list[Decision]:
        """The newest first."""
        return self._read(chat, map(decision_id, range(self.count(chat) - skip, 0, -1)[:most]))

    def every(self, chat: Chat) -> Iterator[Decision]:
        """The oldest first."""
        for page in _pages(range(1, self.count(chat) + 1)):
            yield from self._read(chat, page)

    def search(self, chat: Chat, text: str, most: int, skip: int = 0) -> list[Decision]:
        """Those with each word in their question, action or lesson, whole or as a part. The newest first."""
        wanted = [[each.encode() for each in spellings(word)] for word in fold(text).split()]
        found = (
            id_
            for id_, words in self._indexed(chat)
            if all(any(each in words for each in word) for word in wanted)
        )
        return self._read(chat, islice(found, skip, skip + most))

    def of_task(self, chat: Chat, task: str) -> list[Decision]:
        """What one meeting decided. The newest first."""
        pages = (self._client.hmget(_key(chat), page) for page in _pages(range(self.count(chat), 0, -1)))
        mark = f'"task":"{task}"'.encode()
        return [Decision.model_validate_json(raw) for page in pages for raw in page if raw and mark in raw]

    def nearest(self, chat: Chat, terms: Iterable[str], most: int) -> list[Decision]:
        """Those with any of the terms there. The nearest first, and of equals the newest."""
        wanted = {term: term.encode(errors="replace") for term in terms}
        shared = {
            id_: [term for term, raw in wanted.items() if raw in words] for id_, words in self._indexed(chat)
        }
        return self._read(chat, nearest(set(wanted), shared)[:most])

    def _indexed(self, chat: Chat) -> Iterator[tuple[str, bytes]]:
        for page in _pages(range(self.count(chat), 0, -1)):
            pairs = zip(page, self._client.hmget(_key(chat, "words"), page), strict=True)
            yield from ((id_, words) for id_, words in pairs if words)

    def due(self, chat: Chat, now: float, most: int) -> tuple[list[Decision], int]:
        """Those that have waited longest for their outcome, and how many wait."""
        reviews = _key(chat, "reviews")
        ids = self._client.zrangebyscore(reviews, "-inf", now, 0, most)
        return self._read(chat, ids), self._client.zcount(reviews, "-inf", now)

    def collapses(self, chat: Chat, most: int) -> tuple[list[Decision], int]:
        """The newest unanimous ones that have no outcome yet, and how many there are."""
        collapses = _key(chat, "collapses")
        return self._read(chat, self._client.zrevrange(collapses, 0, most - 1)), self._client.zcard(collapses)

    def _read(self, chat: Chat, ids: Iterable[str]) -> list[Decision]:
        found = self._client.hmget(_key(chat), ids) if (ids := list(ids)) else ()
        return [Decision.model_validate_json(raw) for raw in found if raw]

    # Reminders

    def reminders(self, now: float, most: int) -> list[tuple[int, str]]:
        """Of all groups: a chat's key and a decision's id."""
        pairs = (raw.split() for raw in self._client.zrangebyscore(_REMINDERS, "-inf", now, 0, most))
        return [(int(chat), id_.decode()) for chat, id_ in pairs]

    def reminded(self, tx: Transaction, chat_key: int, id_: str) -> None:
        tx.zrem(_REMINDERS, f"{chat_key} {id_}")

    # Seats

    def records(self, chat: Chat) -> dict[str, SeatRecord]:
        """By seat, the best first."""
        records = map(SeatRecord.model_validate_json, self._client.hvals(_key(chat, "records")))
        return {each.seat: each for each in sorted(records, key=lambda each: (-each.percent, each.seat))}

    def save_record(self, tx: Transaction, chat: Chat, record: SeatRecord) -> None:
        if record.outcomes:
            tx.hset(_key(chat, "records"), record.seat, record.model_dump_json())
        else:
            tx.hdel(_key(chat, "records"), record.seat)

    def seats(self, chat: Chat) -> dict[str, Seat]:
        """Those that an operator had rewritten, and the experts that members named."""
        seats = map(Seat.model_validate_json, self._client.hvals(_key(chat, "seats")))
        return {seat.name: seat for seat in sorted(seats, key=lambda seat: seat.name)}

    def save_seat(self, tx: Transaction, chat: Chat, seat: Seat) -> None:
        tx.hset(_key(chat, "seats"), seat.name, seat.model_dump_json(exclude_defaults=True))

    def drop_seat(self, tx: Transaction, chat: Chat, name: str) -> None:
        tx.hdel(_key(chat, "seats"), name)

    def was_asked(self, chat: Chat, industry: str) -> bool:
        """For that industry's key roles."""
        return bool(self._client.sismember(_key(chat, "industries"), industry))

    def asked(self, tx: Transaction, chat: Chat, industry: str) -> None:
        tx.sadd(_key(chat, "industries"), industry)


def _key(chat: Chat, *parts: str) -> str:
    return key("ledger", chat.key, *parts)


def _words(decision: Decision) -> str:
    parts = (decision.question, decision.action, decision.review.lesson if decision.review else "")
    return fold(" ".join(part[:_INDEXED] for part in parts))


def _pages(numbers: range) -> Iterator[list[str]]:
    for start in range(0, len(numbers), _PAGE):
        yield [decision_id(number) for number in numbers[start : start + _PAGE]]
