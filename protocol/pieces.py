"""Goes through a file of any size a piece at a time."""

import codecs
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from io import SEEK_END
from typing import IO

PIECE = 2**16  # bytes; a pattern gets through so many before another thread misses the interpreter
REACH = 4096  # characters of the longest match that is still found across two pieces


def size_of(file: IO[bytes]) -> int:
    return file.seek(0, SEEK_END)


def pieces(file: IO[bytes], size: int = PIECE) -> Iterator[bytes]:
    """From its start."""
    file.seek(0)
    return iter(partial(file.read, size), b"")


def decoded(file: IO[bytes], encoding: str) -> Iterator[str]:
    return codecs.iterdecode(pieces(file), encoding)


def rewritten(texts: Iterable[str], change: Callable[[str], str]) -> Iterator[str]:
    """As `change` would leave the texts if they were joined."""
    rest = ""
    for text in texts:
        rest += text
        if len(rest) > 4 * REACH:
            cuts = range(len(rest) - REACH, len(rest) - 2 * REACH, -1)
            cut = next((cut for cut in cuts if _splits_nothing(rest, cut, change)), cuts[0])
            yield change(rest[:cut])
            rest = rest[cut:]
    yield change(rest)


def _splits_nothing(text: str, cut: int, change: Callable[[str], str]) -> bool:
    before, after = text[cut - REACH : cut], text[cut : cut + REACH]
    return change(before) + change(after) == change(before + after)
