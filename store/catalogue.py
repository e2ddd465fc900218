"""An index that narrows a search down to a few tasks, and holds none of their words.

Each task has one row of fixed width, at its number's place in a page of 1,024. A row starts with a short hash
of each thing to filter by, and goes on with a Bloom filter of the pieces of its words. So entering a task is
one write, and a search reads a page at a time and compares whole columns at once.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any
from zlib import crc32

import redis

from protocol.core.steps import Status
from protocol.grammar.text import fold
from protocol.task import Task
from store.connection import Transaction, key, script

MEETING = "meetings"  # as a kind: any of them
SEARCHED = 500  # characters of a request; more would fill its filter

_PAGES, _GROUPS = key("catalogue", "pages"), key("catalogue", "groups")
_ROWS, _HEAD, _BLOOM = 1024, 8, 256  # rows in a page; bytes in a row's two parts
_WIDTH = _HEAD + _BLOOM


@dataclass(frozen=True)
class Search:
    text: str = ""  # each word must be in the request or the requester's name, whole or as a part
    status: Status | None = None
    kind: str | None = None  # a procedure's name, or MEETING
    group: int | None = None  # a chat's key

    def finds(self, task: Task) -> bool:
        pairs, words = zip(self.facets, _facets(task), strict=True), _words(task)
        return all(wanted in (None, found) for wanted, found in pairs) and all(
            word in words for word in fold(self.text).split()
        )

    @property
    def facets(self) -> tuple[object, ...]:
        family, procedure = (True, None) if self.kind == MEETING else (None, self.kind)
        return family, procedure, self.status, self.group


class Catalogue:
    def __init__(self, client: redis.Redis) -> None:
        self._client = client
        self._strike = script(client, "strike")

    def enter(self, tx: Transaction, task: Task) -> None:
        """Replaces all that was known of the task."""
        page, place = divmod(int(task.id[1:]), _ROWS)
        row = b"".join(map(_tag, _facets(task))) + _bloom(_words(task))
        tx.setrange(key("catalogue", page), place * _WIDTH, row)
        tx.sadd(_PAGES, page)
        tx.sadd(_GROUPS, task.chat.key)

    def strike(self, tx: Transaction, task: Task) -> None:
        page, place = divmod(int(task.id[1:]), _ROWS)
        self._strike([key("catalogue", page), _PAGES], [page, place * _WIDTH, _WIDTH], tx)

    def groups(self) -> list[int]:
        """The key of each chat that has ever had a task."""
        return sorted(map(int, self._client.smembers(_GROUPS)))

    def candidates(self, search: Search, before: int) -> Iterator[int]:
        """The numbers of all the tasks that the search finds, and of a few more. The newest first."""
        tests = list(_tests(search))
        for page in sorted(map(int, self._client.smembers(_PAGES)), reverse=True):
            if page * _ROWS >= before:
                continue
            rows: Any = self._client.get(key("catalogue", page)) or b""
            passed = -1  # holds a byte for each row, which stays 1 while the row passes
            for column, passes in tests:
                passed &= int.from_bytes(rows[column::_WIDTH].translate(passes), "little")
                if not passed:
                    break
            flags, place = passed.to_bytes(_ROWS, "little"), before - page * _ROWS
            while (place := flags.rfind(1, 0, min(place, _ROWS))) >= 0:
                yield page * _ROWS + place


def _tests(search: Search) -> Iterator[tuple[int, bytes]]:
    """Columns, each with a table that turns a byte that passes into 1, and any other into 0."""
    yield 0, _having(1, 1)
    for facet, wanted in enumerate(search.facets):
        if wanted is not None:
            yield from ((column, _having(byte, 0xFF)) for column, byte in enumerate(_tag(wanted), 2 * facet))
    for column, bits in enumerate(_bloom(fold(search.text)), _HEAD):
        if bits:
            yield column, _having(bits, bits)


@cache
def _having(bits: int, among: int) -> bytes:
    return bytes(byte & among == bits for byte in range(256))


def _facets(task: Task) -> tuple[object, ...]:
    return task.is_meeting, task.procedure, task.status, task.chat.key


def _words(task: Task) -> str:
    return fold(f"{task.excerpt} {task.requester.name}")


def _tag(facet: object) -> bytes:
    """Two bytes. The first is odd, which tells a row from an empty place."""
    return (crc32(str(facet).encode(errors="replace")) & 0xFFFF | 1).to_bytes(2, "little")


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
