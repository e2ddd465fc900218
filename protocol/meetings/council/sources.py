"""What counts as a source: the members' words and files, a fetched page, the ledger, and a right sum."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from protocol.core.forms import Prose
from protocol.grammar.text import fold, squeezed
from protocol.meetings.forms import Said
from protocol.meetings.numbers import Amount, Number, numbers_in
from protocol.meetings.sums import Sum, mistakes_in, sums_in
from protocol.record import Record

_SHORTEST_QUOTE = 6  # bytes: a word or two, or two Chinese characters
_GROUND = re.compile(r"(?:\b(?:because|since|given that)\b|, as\b|因为|由于|鉴于)(?:[^.。;]|\.[0-9])*")
_DIGITS = re.compile(r"(?<![a-z\d])(\d+(?:,\d{3})*(?:\.\d+)?)( ?(?:%|percent))?")


class Fact(Record):
    claim: Said
    source: Prose = ""  # words copied from the record, or a sum


@dataclass(frozen=True)
class Evidence:
    """The record, which is read once however often it is consulted."""

    texts: tuple[str, ...] = ()
    hearsay: tuple[str, ...] = ()  # what a model wrote. It can be quoted, but vouches for no number

    def has(self, quote: str) -> bool:
        quote = squeezed(quote).strip(" .。…\"'“”‘’「」")
        return len(quote.encode()) >= _SHORTEST_QUOTE and quote in self._whole

    @cached_property
    def amounts(self) -> frozenset[Amount]:
        return _amounts(*self.texts)

    @cached_property
    def digits(self) -> set[str]:
        return set(_digits("\n".join(map(squeezed, self.texts))))

    @cached_property
    def _whole(self) -> str:
        return "\n".join(map(squeezed, self.texts + self.hearsay))


@dataclass(frozen=True)
class Sources:
    evidence: Evidence = field(default_factory=Evidence)
    said: tuple[str, ...] = ()  # by the seats, whose sums count
    proposals: tuple[str, ...] = ()  # whose figures are chosen, so they need no source and ground no fact

    def proposing(self, *actions: str) -> Self:
        """A ground that is given with an action is no part of it."""
        return replace(self, proposals=(*self.proposals, *(_GROUND.sub("", fold(each)) for each in actions)))

    def bear_out(self, fact: Fact) -> bool:
        """It quotes the record or shows a sum, and each number that it claims comes from there."""
        known, sound = self._follow(self.evidence.amounts, fact.claim, fact.source)
        own = [each for text in (fact.claim, fact.source) for each in sums_in(text)]
        if own:
            return sound.issuperset(own) and not _beyond(known, fact.claim)
        quoted = (_amounts(fact.source) & known) | (known - self.evidence.amounts)
        return self.evidence.has(fact.source) and not _beyond(quoted, fact.claim)

    def lack(self, *texts: str) -> list[str]:
        """The numbers in the texts that have no source."""
        known, _ = self._follow(self.evidence.amounts | _amounts(*self.proposals), *texts)
        return _beyond(known, *texts)

    def refusals(self, reasons: Sequence[str]) -> dict[int, str]:
        """Why a reason cannot ground a verdict, by its place. It may use the sums of the others."""
        sources = replace(self, said=(*self.said, *reasons))
        found = (mistakes_in(each) or _no_source(sources.lack(each)) for each in reasons)
        return {place: "; ".join(problems) for place, problems in enumerate(found) if problems}

    def _follow(self, given: frozenset[Amount], *texts: str) -> tuple[set[Amount], set[Sum]]:
        """All that follows by right sums, and those sums. Each may use the results of those before it."""
        known, sound = set(given), set()
        for each in (*self._sums, *(each for text in texts for each in sums_in(text))) * 2:
            inputs = [term.number for term in each.terms if not term.is_constant]
            if each.is_right and inputs and all(number.readings & known for number in inputs):
                sound.add(each)
                known |= {(abs(step), False) for step in each.steps}
                known |= each.result.readings if each.result else set()
        return known, sound

    @cached_property
    def _sums(self) -> list[Sum]:
        return [each for text in self.said for each in sums_in(text)]


class DigitSources(Sources):
    """Revision 1 reads only digits, and knows no sum and no proposal."""

    def bear_out(self, fact: Fact) -> bool:
        quoted = set(_digits(squeezed(fact.source))) & self.evidence.digits
        return self.evidence.has(fact.source) and quoted.issuperset(_digits(fact.claim))

    def lack(self, *texts: str) -> list[str]:
        return [number for number in _digits("\n".join(texts)) if number not in self.evidence.digits]

    def refusals(self, reasons: Sequence[str]) -> dict[int, str]:
        return dict(enumerate(_no_source(self.lack(*reasons))))


def _no_source(numbers: Sequence[str]) -> tuple[str, ...]:
    problem = (
        f"the record has no source for {', '.join(sorted(numbers))}, so it cannot ground the verdict. "
        "Write out the sum that gives it, leave it out, or make it an assumption"
    )
    return (problem,) if numbers else ()


def _numbers(texts: Iterable[str]) -> list[Number]:
    return [number for text in texts for _, number in numbers_in(fold(text))]


def _amounts(*texts: str) -> frozenset[Amount]:
    return frozenset(amount for number in _numbers(texts) for amount in number.readings)


def _beyond(known: set[Amount] | frozenset[Amount], *texts: str) -> list[str]:
    """A sum may say more of a number than its digits do: that it is a constant, or counts in 万."""
    terms = (term for text in texts for each in sums_in(text) for term in each.terms)
    vouched = {term.number.written for term in terms if term.is_constant or term.number.readings & known}
    figures = (number for number in _numbers(texts) if number.is_figure and number.written not in vouched)
    return list(dict.fromkeys(number.written for number in figures if not number.readings & known))


def _digits(text: str) -> list[str]:
    """1,200.50 and 1200.5 are one number. 24 and 24% are two."""
    found = ((digits.replace(",", ""), percent) for digits, percent in _DIGITS.findall(fold(text)))
    plain = ((n.rstrip("0").rstrip(".") if "." in n else n) + "%" * bool(percent) for n, percent in found)
    return list(dict.fromkeys(plain))
