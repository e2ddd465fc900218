"""What a judge can find, and what it needs of a kind of work."""

import re
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple, Protocol

from bench.transcript import Line
from passto.rehearsal.models_api import Call, Reply

# Chairs speak through the Router, and the other seats of a meeting take the workers in turn.
# Chief is the Router, once renamed.
_SEATS = {
    "router": ("Chief", "GM", "Adjudicator", "Decider", "Judge"),
    "brain": ("CGO", "COO", "Affirmative", "Surgeon", "Fact Officer", "Strategist", "Plaintiff"),
    "builder": ("CRO", "CTO", "Negative", "Delivery", "Red Team", "Defendant"),
}
_BOTS = {seat: bot for bot, seats in _SEATS.items() for seat in seats}


class Kind(StrEnum):
    LOST = "Tasks lost"
    RULE = "Rules broken"
    ACCOUNT = "Posts from the wrong account"
    DUPLICATE = "Unmarked duplicates"
    SECRET = "Secrets leaked"
    # The design allows these where the outcome of a send is unknown, or an ACK finds no room.
    RESENT = "Marked resends"
    EDITED = "DONEs edited into their ACK"
    NO_ACK = "ACKs dropped or not sent again"
    NO_DONE = "DONEs that the summary stood in for"
    NO_TURN = "Turns that only the minutes hold"
    FULL = "Files refused by a full store"

    @property
    def fails(self) -> bool:
        return self in (Kind.LOST, Kind.RULE, Kind.ACCOUNT, Kind.DUPLICATE, Kind.SECRET)


class Finding(NamedTuple):
    kind: Kind
    detail: str


class Workload(Protocol):
    @property
    def request(self) -> str:
        """What a member writes. A label is added, by which the model's calls find their workload."""

    @property
    def button(self) -> int | None:
        """Which one that member presses on each card, if any."""

    def answer(self, call: Call) -> Reply: ...

    def is_over(self, lines: Sequence[Line]) -> bool: ...

    def judge(self, lines: Sequence[Line], minutes: str) -> Iterable[Finding]: ...


def wrong_accounts(lines: Iterable[Line]) -> Iterator[Finding]:
    """A post without a prefix can only be the Router's."""
    for line in lines:
        prefix = re.match(r"\[([\w ]+)\]", line.text)
        if line.bot and line.bot != (_BOTS.get(prefix[1], prefix[1].lower()) if prefix else "router"):
            yield Finding(Kind.ACCOUNT, f"{line.bot} posted {line.text[:40]!r}")
