"""Two versions of a document, compared line by line and then word by word."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import takewhile

_TOKEN = re.compile(r"[0-9A-Za-zÀ-ӿ]+ ?|.", re.DOTALL)  # a word, or one Chinese character
_MOST = 2000  # items that are matched one by one, which can take quadratic time


@dataclass(frozen=True)
class Line:
    kind: str  # same, removed, added, or gap
    parts: tuple[tuple[str, bool], ...] = ()  # its text, and whether that is what changed


def compare(before: str, after: str) -> list[Line]:
    old, new = before.split("\n"), after.split("\n")
    runs, lines = list(_runs(old, new)), list[Line]()
    for n, (removed, added) in enumerate(runs):
        if removed == added:
            lines += _context(removed, head=int(n > 0), tail=int(n < len(runs) - 1))
        else:
            lines += _change(removed, added)
    return lines


def _context(same: Sequence[str], head: int, tail: int) -> list[Line]:
    """Keeps the line next to a change, blank ones aside."""
    lines = [Line("same", ((text, False),)) for text in same if text.strip()]
    if len(lines) <= head + tail:
        return lines
    return [*lines[:head], Line("gap"), *lines[len(lines) - tail :]]


def _change(removed: Sequence[str], added: Sequence[str]) -> Iterator[Line]:
    runs = list(_runs(_TOKEN.findall("\n".join(removed)), _TOKEN.findall("\n".join(added))))
    if removed:
        yield Line("removed", tuple(("".join(old), old != new) for old, new in runs if old))
    if added:
        yield Line("added", tuple(("".join(new), old != new) for old, new in runs if new))


def _runs(old: list[str], new: list[str]) -> Iterator[tuple[list[str], list[str]]]:
    """Pairs of stretches that are either equal, or take each other's place."""
    start = _shared(old, new)
    end = _shared(old[start:][::-1], new[start:][::-1])
    left, right = old[start : len(old) - end], new[start : len(new) - end]
    middle = [(left, right)]
    if max(len(left), len(right)) <= _MOST:
        opcodes = SequenceMatcher(None, left, right).get_opcodes()
        middle = [(left[a:b], right[c:d]) for _, a, b, c, d in opcodes]
    runs = ((old[:start], new[:start]), *middle, (old[len(old) - end :], new[len(new) - end :]))
    return (run for run in runs if any(run))


def _shared(old: list[str], new: list[str]) -> int:
    """How many items both begin with."""
    return sum(takewhile(bool, map(str.__eq__, old, new)))
