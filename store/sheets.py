"""Rows of one width, each at its task's number in a page of 1,024.

So entering a task is one write, and a search reads a page at a time and compares whole columns at once.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any
from zlib import crc32

import redis

from store.connection import Transaction, key, script

ROWS = 1024

Test = tuple[int, bytes]  # a column, and a table that turns a byte that passes into 1 and any other into 0


class Sheet:
    def __init__(self, client: redis.Redis, name: str, width: int) -> None:
        self._client: Any = client
        self._name, self._width, self._pages = name, width, key(name, "pages")
        self._strike = script(client, "strike")

    def enter(self, tx: Transaction, task: str, row: bytes) -> None:
        page, place = divmod(int(task[1:]), ROWS)
        tx.setrange(key(self._name, page), place * self._width, row)
        tx.sadd(self._pages, page)

    def strike(self, tx: Transaction, task: str) -> None:
        page, place = divmod(int(task[1:]), ROWS)
        self._strike([key(self._name, page), self._pages], [page, place * self._width, self._width], tx)

    def pages(self) -> list[int]:
        """The newest first."""
        return sorted(map(int, self._client.smembers(self._pages)), reverse=True)

    def read(self, page: int) -> bytes:
        return self._client.get(key(self._name, page)) or b""

    def passing(self, rows: bytes, tests: Iterable[Test]) -> int:
        """Holds a byte for each row, which is 1 where the row passes every test."""
        passed = -1
        for column, passes in tests:
            passed &= int.from_bytes(rows[column :: self._width].translate(passes), "little")
            if not passed:
                break
        return passed


def tag(facet: object) -> bytes:
    """Two bytes. The first is odd, which tells a row from an empty place."""
    return (crc32(str(facet).encode(errors="replace")) & 0xFFFF | 1).to_bytes(2, "little")


def equal_to(wanted: bytes, start: int) -> list[Test]:
    return [(column, having(byte, 0xFF)) for column, byte in enumerate(wanted, start)]


def covering(bloom: bytes, start: int) -> list[Test]:
    return [(column, having(bits, bits)) for column, bits in enumerate(bloom, start) if bits]


@cache
def having(bits: int, among: int) -> bytes:
    return bytes(byte & among == bits for byte in range(256))


def places(flags: bytes, value: int, end: int = ROWS) -> Iterator[int]:
    """Of the rows before `end` that have this value, the last first."""
    while (end := flags.rfind(value, 0, end)) >= 0:
        yield end
