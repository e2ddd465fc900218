"""An index that narrows a search down to a few tasks, and holds none of their words.

A task's row starts with a short hash of each thing to filter by, and goes on with a Bloom filter of the
pieces of its request's words. The rest of its words are in the concordance.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, reduce
from operator import or_
from zlib import crc32

import redis

from protocol.core.steps import Status
from protocol.grammar.text import fold, spellings
from protocol.memory.likeness import every_term
from protocol.task import Task
from store.concordance import holds, tests_for
from store.connection import Transaction, key
from store.sheets import ROWS, Sheet, Test, covering, equal_to, having, places, tag

MEETING = "meetings"  # as a kind: any of them
SEARCHED = 500  # characters of a request; more would fill its filter

_GROUPS = key("catalogue", "groups")
_HEAD, _BLOOM = 8, 256  # bytes in a row's two parts


@dataclass(frozen=True)
class Search:
    text: str = ""  # each word must be a part of the request or the requester's name, or whole in the rest
    status: Status | None = None
    kind: str | None = None  # a procedure's name, or MEETING
    group: int | None = None  # a chat's key

    def finds(self, task: Task, held: bytes = b"") -> bool:
        """`held` is what the concordance holds of it."""
        pairs, words = zip(self.facets, _facets(task), strict=True), _words(task)
        return all(wanted in (None, found) for wanted, found in pairs) and all(
            any(word in words for word in spelled) or (terms and holds(held, terms))
            for spelled, terms in self.words
        )

    @cached_property
    def words(self) -> list[tuple[set[str], list[str]]]:
        """The spellings and the terms of each."""
        return [(spellings(word), list(every_term(word))) for word in fold(self.text).split()]

    @property
    def facets(self) -> tuple[object, ...]:
        family, procedure = (True, None) if self.kind == MEETING else (None, self.kind)
        return family, procedure, self.status, self.group


class Catalogue:
    def __init__(self, client: redis.Redis, concordance: Sheet) -> None:
        self._client, self._concordance = client, concordance
        self._sheet = Sheet(client, "catalogue", _HEAD + _BLOOM)

    def enter(self, tx: Transaction, task: Task) -> None:
        """Replaces all that was known of the task."""
        self._sheet.enter(tx, task.id, b"".join(map(tag, _facets(task))) + _bloom(_words(task)))
        tx.sadd(_GROUPS, task.chat.key)

    def strike(self, tx: Transaction, task: Task) -> None:
        self._sheet.strike(tx, task.id)

    def groups(self) -> list[int]:
        """The key of each chat that has ever had a task."""
        return sorted(map(int, self._client.smembers(_GROUPS)))

    def candidates(self, search: Search, before: int) -> Iterator[int]:
        """The numbers of all the tasks that the search finds, and of a few more. The newest first."""
        sheet, concordance, filters = self._sheet, self._concordance, list(_filters(search))
        words = [
            ([covering(_bloom(word), _HEAD) for word in spelled], tests_for(terms))
            for spelled, terms in search.words
        ]
        for page in sheet.pages():
            if page * ROWS >= before:
                continue
            passed = sheet.passing(rows := sheet.read(page), filters)
            results = concordance.read(page) if passed and words else b""
            for pieces, terms in words:
                in_results = concordance.passing(results, terms) if terms else 0
                passed &= reduce(or_, (sheet.passing(rows, each) for each in pieces), in_results)
            found = places(passed.to_bytes(ROWS, "little"), 1, before - page * ROWS)
            yield from (page * ROWS + place for place in found)


def _filters(search: Search) -> Iterator[Test]:
    yield 0, having(1, 1)
    for facet, wanted in enumerate(search.facets):
        if wanted is not None:
            yield from equal_to(tag(wanted), 2 * facet)


def _facets(task: Task) -> tuple[object, ...]:
    return task.is_meeting, task.procedure, task.status, task.chat.key


def _words(task: Task) -> str:
    return fold(f"{task.excerpt} {task.requester.name}")


def _bloom(text: str) -> bytes:
    bloom = bytearray(_BLOOM)
    for hashed in map(crc32, _pieces(text)):
        for half in divmod(hashed, 2**16):
            bloom[half // 8 % _BLOOM] |= 1 << half % 8
    return bytes(bloom)


def _pieces(text: str) -> set[bytes]:
    """Each run of up to three Latin letters, or up to two Chinese characters."""
    words = set(text.split())
    runs = {word[at : at + size] for word in words for at in range(len(word)) for size in (1, 2, 3)}
    return {piece for run in runs if len(piece := run.encode(errors="replace")) <= 6}
