"""What counts as a source: the members' words and files, a page that was fetched, and the ledger."""

import re
from collections.abc import Iterable
from functools import cached_property

from protocol.core.forms import Prose
from protocol.grammar.text import fold
from protocol.meetings.forms import Said
from protocol.record import Record

# Not the digits of a name, such as Q3, B2B or D0007.
_NUMBER = re.compile(r"(?<![a-z\d])(\d+(?:,\d{3})*(?:\.\d+)?)( ?(?:%|percent))?")
_SHORTEST_QUOTE = 6  # bytes: a word or two, or two Chinese characters


class Fact(Record):
    claim: Said
    source: Prose = ""  # words copied from the record


class Sources:
    def __init__(self, texts: Iterable[str] = (), hearsay: Iterable[str] = ()) -> None:
        """`hearsay` is what a model wrote. It can be quoted, but vouches for no number."""
        self._texts, self._hearsay = tuple(texts), tuple(hearsay)

    def bear_out(self, fact: Fact) -> bool:
        """Its source is in the record, and holds each number that it claims."""
        quote = _plain(fact.source).strip(" .。…\"'“”‘’「」")
        return (
            len(quote.encode()) >= _SHORTEST_QUOTE
            and quote in self._record
            and set(numbers_in(fact.claim)) <= set(numbers_in(quote)) & self._numbers
        )

    def lack(self, *texts: str) -> list[str]:
        """The numbers in the texts that are nowhere in the record."""
        return [number for number in numbers_in("\n".join(texts)) if number not in self._numbers]

    @cached_property
    def _record(self) -> str:
        return "\n".join(map(_plain, self._texts + self._hearsay))

    @cached_property
    def _numbers(self) -> set[str]:
        return set(numbers_in("\n".join(map(_plain, self._texts))))


def numbers_in(text: str) -> list[str]:
    """1,200.50 and 1200.5 are one number. 24 and 24% are two."""
    found = ((digits.replace(",", ""), percent) for digits, percent in _NUMBER.findall(fold(text)))
    plain = ((n.rstrip("0").rstrip(".") if "." in n else n) + "%" * bool(percent) for n, percent in found)
    return list(dict.fromkeys(plain))


def _plain(text: str) -> str:
    return " ".join(fold(text).split())
