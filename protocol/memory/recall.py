"""Which rules enter a prompt."""

from collections.abc import Iterable
from typing import NamedTuple

from protocol.citation import ALWAYS, Citation, Layer, Scope
from protocol.memory.likeness import nearest, terms
from protocol.memory.rules import Rule
from protocol.record import Fixed, Free, Record

MOST_RULES, MOST_BYTES = 10, 2400  # in UTF-8, which follows tokens more closely than characters do
_EVERYWHERE = "*"


class Clue(NamedTuple):
    """What a rule is found by."""

    id: str
    scope: str
    holds_until: float
    terms: list[str]

    @classmethod
    def to(cls, rule: Rule) -> "Clue":
        found = terms(" ".join((rule.text, *rule.cues))) | ({_EVERYWHERE} if rule.everywhere else set())
        until = rule.fades_at if rule.holds(rule.renewed) else 0
        return cls(rule.id, str(rule.home), until, sorted(found))


class Occasion(Record):
    text: Free
    industry: Free
    topic: int | None = None
    seats: tuple[Fixed, ...] = ()

    @property
    def scopes(self) -> set[str]:
        scopes = (
            ALWAYS,
            project(self.topic),
            Scope(layer=Layer.INDUSTRY, of=self.industry),
            Scope(layer=Layer.GENERAL, of=self.industry),
            *(Scope(layer=Layer.SEAT, of=seat) for seat in self.seats),
        )
        return set(map(str, scopes))


def project(topic: int | None) -> Scope:
    return Scope(layer=Layer.PROJECT, of=str(topic or ""))


def bearing_on(occasion: Occasion, clues: Iterable[Clue], now: float) -> list[str]:
    """The ids of the rules to show: the constitution's that go with every request, then the nearest."""
    scopes = occasion.scopes
    in_force = [clue for clue in clues if now < clue.holds_until and clue.scope in scopes]
    always = str(ALWAYS)
    first = {clue.id for clue in in_force if clue.scope == always and _EVERYWHERE in clue.terms}
    near = nearest(terms(occasion.text) | {_EVERYWHERE}, {clue.id: clue.terms for clue in in_force})
    return sorted(near, key=lambda id_: id_ not in first)[:MOST_RULES]


def fitted(rules: Iterable[Citation]) -> tuple[Citation, ...]:
    """The first that fit, each whole, in order of precedence."""
    kept: dict[str, Citation] = {}
    space = MOST_BYTES
    for rule in rules:
        if rule.id not in kept and len(kept) < MOST_RULES and (size := len(rule.text.encode())) <= space:
            kept[rule.id], space = rule, space - size
    return tuple(sorted(kept.values(), key=lambda rule: rule.scope.layer.rank))


def for_seat(rules: Iterable[Citation], seat: str) -> tuple[Citation, ...]:
    return tuple(rule for rule in rules if rule.scope.layer is not Layer.SEAT or rule.scope.of == seat)
