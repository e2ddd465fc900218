"""Where each seat stands. Code keeps this, so no verdict can leave a dissent out."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from pydantic import JsonValue

from protocol.ledger.decisions import Position
from protocol.meetings.council.forms import Blind, Defence, Response
from protocol.meetings.council.sources import Fact, Sources
from protocol.meetings.minutes import Entry
from protocol.meetings.seats import Seat

_STRUCK = "[struck]"


@dataclass
class Stance:
    seat: Seat
    blind: Blind
    option: int  # that it holds now
    words: str  # in which it took that option
    defences: list[tuple[Defence, Response]] = field(default_factory=list)
    struck: list[str] = field(default_factory=list)
    # The Red Team's
    finding: str = ""
    flaw: str = ""
    voids: frozenset[int] = frozenset()
    waived: bool = False

    def defend(self, defence: Defence, response: Response, *, may_amend: bool) -> None:
        """In revision 1, a seat that amends its terms and keeps its option is held to the old ones."""
        self.defences.append((defence, response))
        if defence.option != self.option or (may_amend and defence.response is Response.ACCEPT):
            self.option, self.words = defence.option, defence.position

    def objection(self, option: int) -> str:
        """In its own words. Empty where it has none."""
        if option in self.voids:
            return self.flaw
        return "" if self.waived or option == self.option else self.words

    def position(self, text: str = "") -> Position:
        return Position(seat=self.seat.name, label=self.seat.label, text=text or self.words)

    def shown(self, sources: Sources, *, with_remit: bool) -> Entry:
        """As those who judge it see it: facts apart from what has no source, and without what was struck."""
        facts = self._facts
        lists = {
            "sourced_facts": [fact.claim for fact in facts if sources.bear_out(fact)],
            "unsourced": unsourced(facts, sources),
            "guesses": self.blind.guesses,
            "answers_to_the_flaw": [
                f"{response}: {defence.position}"
                + (f" (missing: {defence.missing})" if defence.missing else "")
                for defence, response in self.defences
            ],
        }
        fields: dict[str, JsonValue] = {
            "option": self.option,
            **{name: [self._kept(line) for line in lines] for name, lines in lists.items()},
            "confidence": self.blind.confidence,
            "would_change": self._kept(self.blind.would_change),
            "finding": self.finding,
            "flaw": self.flaw,
            "remit": self.seat.remit if with_remit else "",
        }
        return Entry(by=self.seat.label, text=self._kept(self.words), fields=fields)

    @property
    def said(self) -> str:
        """All that can be struck."""
        parts = (
            self.words,
            self.blind.would_change,
            *self.blind.guesses,
            *(each.claim for each in self._facts),
        )
        return "\n".join((*parts, *(defence.position for defence, _ in self.defences)))

    @property
    def _facts(self) -> list[Fact]:
        return [*self.blind.facts, *(fact for defence, _ in self.defences for fact in defence.facts)]

    def _kept(self, text: str) -> str:
        for words in self.struck:
            text = text.replace(words, _STRUCK)
        return text


def unsourced(facts: Iterable[Fact], sources: Sources) -> list[str]:
    return [fact.claim for fact in facts if not sources.bear_out(fact)]


def taken(statements: Iterable[tuple[Seat, Blind]], options: Sequence[str]) -> tuple[list[Stance], list[str]]:
    """A way of a seat's own becomes one more option."""
    stances, options = [], list(options)
    for seat, blind in statements:
        if not blind.option and blind.position not in options:
            options.append(blind.position)
        stances.append(Stance(seat, blind, blind.option or options.index(blind.position) + 1, blind.position))
    return stances, options
