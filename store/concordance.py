"""The terms that each task and meeting is found by: those of its request, its talk and its results.

terms:<page>    a sheet. A row has a short hash of the group, and a Bloom filter of the terms
terms:<task>    the group, and a hash of each term, which tell a true match from a chance one
terms:stale     what is still to be entered, from before this index or after /forget
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from hashlib import blake2s
from itertools import islice
from math import log
from typing import Any

import redis

from protocol.chat import Chat
from store.connection import Transaction, key
from store.sheets import ROWS, Sheet, Test, covering, equal_to, places, tag

MOST_TERMS = 1000  # of one task; more would fill its filter
MOST_WANTED = 16  # terms of one search, whose weights have to add up in one byte

_STALE, _BEGUN = key("terms", "stale"), key("terms", "begun")
_HEAD, _BLOOM = 2, 512  # bytes in a row's two parts
_HEAVIEST = 255 // MOST_WANTED
_BATCH, _BATCHES = 200, 25  # candidates that a search checks at once, and how often at most


@dataclass(frozen=True)
class Ranking:
    tasks: list[str]  # the best first, and of equals the newest
    is_whole: bool  # else it was broken off, or some tasks are still to be entered


class Concordance:
    def __init__(self, client: redis.Redis) -> None:
        self._client: Any = client
        self.sheet = Sheet(client, "terms", _HEAD + _BLOOM)

    def enter(self, tx: Transaction, chat: Chat, task: str, terms: Iterable[str]) -> None:
        """Replaces all that it was found by. The first terms count."""
        hashes = list(map(_hash, islice(dict.fromkeys(terms), MOST_TERMS)))
        self.sheet.enter(tx, task, tag(chat.key) + _bloom(hashes))
        tx.set(key("terms", task), _owner(chat) + b"".join(hashes))

    def strike(self, tx: Transaction, task: str) -> None:
        self.sheet.strike(tx, task)
        tx.delete(key("terms", task))

    # Searching

    def rank(self, chat: Chat, terms: Sequence[str], most: int) -> Ranking:
        """The group's tasks that have any of the terms. A rare term counts for more."""
        hashes = [_hash(term) for term in terms[:MOST_WANTED]]
        weights, candidates = self._weigh(chat, hashes)
        scored: list[tuple[int, int]] = []
        for _ in range(_BATCHES):
            batch = list(islice(candidates, _BATCH))
            for (_, number), held in zip(batch, self.held(number for _, number in batch), strict=True):
                score = sum(weight for each, weight in zip(hashes, weights, strict=True) if each in held)
                if score and held.startswith(_owner(chat)):
                    scored.append((score, number))
            scored = sorted(scored, reverse=True)[:most]
            if is_over := len(batch) < _BATCH or (len(scored) == most and scored[-1] >= batch[-1]):
                break
        return Ranking([f"T{number}" for _, number in scored], is_over and not self._client.exists(_STALE))

    def held(self, numbers: Iterable[int]) -> list[bytes]:
        """For `holds`."""
        keys = [key("terms", f"T{number}") for number in numbers]
        return [raw or b"" for raw in self._client.mget(keys)] if keys else []

    def _weigh(self, chat: Chat, hashes: Sequence[bytes]) -> tuple[list[int], Iterator[tuple[int, int]]]:
        """Each term's weight, and the most that each task can score, with its number. The highest first."""
        sheet, ours = self.sheet, equal_to(tag(chat.key), 0)
        tests = [covering(_bloom([each]), _HEAD) for each in hashes]
        pages, tasks = dict[int, list[int]](), 0
        for page in sheet.pages():
            if own := sheet.passing(rows := sheet.read(page), ours):
                pages[page] = [own & sheet.passing(rows, each) for each in tests]
                tasks += own.bit_count()
        counts = (sum(passed[n].bit_count() for passed in pages.values()) for n in range(len(hashes)))
        weights = [min(_HEAVIEST, 1 + round(1.5 * log(tasks / count))) if count else 0 for count in counts]
        scores = {
            page: sum(map(int.__mul__, passed, weights)).to_bytes(ROWS, "little")
            for page, passed in pages.items()
        }
        return weights, (
            (score, page * ROWS + place)
            for score in range(sum(weights), 0, -1)
            for page, flags in scores.items()
            if score in flags
            for place in places(flags, score)
        )

    # Catching up

    def outdate(self, tx: Transaction, chat: Chat, task: str) -> None:
        """Its words have changed in this transaction, whose own writes cannot be read yet."""
        self.strike(tx, task)
        tx.zadd(_STALE, {f"{task} {chat.key}": 0})

    def has_begun(self) -> bool:
        return bool(self._client.exists(_BEGUN))

    def begin(self, tasks: str, meetings: Iterable[tuple[Chat, str]]) -> None:
        """Lists all that was stored without this index: a sorted set of tasks, and the minutes."""
        with self._client.pipeline() as pipe:
            pipe.zunionstore(_STALE, [_STALE, tasks])
            for chat, task in meetings:
                pipe.zadd(_STALE, {f"{task} {chat.key}": 0})
            pipe.set(_BEGUN, 1)
            pipe.execute()

    def stale(self, tx: Transaction, most: int) -> Iterator[tuple[str, Chat | None]]:
        """The latest first, each off the list once it is given. With its chat, where the task may be gone."""
        for raw in self._client.zrevrange(_STALE, 0, most - 1):
            tx.zrem(_STALE, raw)
            task, _, chat = raw.decode().partition(" ")
            yield task, Chat(id=int(chat)) if chat else None


def tests_for(terms: Iterable[str]) -> list[Test]:
    return covering(_bloom(map(_hash, terms)), _HEAD)


def holds(held: bytes, terms: Iterable[str]) -> bool:
    return all(_hash(term) in held for term in terms)


def _owner(chat: Chat) -> bytes:
    return chat.key.to_bytes(8, "little", signed=True)


def _hash(term: str) -> bytes:
    return blake2s(term.encode(errors="replace"), digest_size=5).digest()


def _bloom(hashes: Iterable[bytes]) -> bytes:
    """Three bits for each."""
    bloom = bytearray(_BLOOM)
    for each in hashes:
        number = int.from_bytes(each)
        for bit in (number, number >> 12, number >> 24):
            bloom[bit // 8 % _BLOOM] |= 1 << bit % 8
    return bytes(bloom)
