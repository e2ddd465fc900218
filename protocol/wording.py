"""What PassTo says in its own words. The sentences are data; this only fills them in."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime
from zoneinfo import ZoneInfo

from protocol.failure import Failure
from protocol.foreign import one_line
from protocol.spend import Spend


@dataclass(frozen=True)
class Words:
    """One language, by dotted key."""

    phrases: Mapping[str, str]

    def __call__(self, key: str, /, **values: object) -> str:
        return self.phrases[key].format_map(values)

    def cause(self, failure: Failure) -> str:
        said = self(f"cause.{failure.cause}")
        return (
            self("cause.detailed", cause=said, detail=one_line(failure.detail, 200))
            if failure.detail
            else said
        )

    def spend(self, spent: Spend) -> str:
        tokens = self("budget.unpriced", tokens=spent.tokens)
        if not spent.tokens:
            return money(spent.dollars)
        return f"{money(spent.dollars)}, {tokens}" if spent.dollars else tokens

    def budget(self, spent: Spend, cap: Spend) -> str:
        dollars = self("budget.dollars", spent=money(spent.dollars), cap=money(cap.dollars))
        tokens = self("budget.tokens", spent=spent.tokens, cap=cap.tokens)
        if not spent.tokens:
            return dollars
        return f"{dollars}, {tokens}" if spent.dollars else tokens


def day_of(moment: float, timezone: str) -> date:
    return datetime.fromtimestamp(moment, ZoneInfo(timezone)).date()


def money(dollars: float) -> str:
    return f"${dollars:.4f}".rstrip("0") if 0.0001 <= dollars < 0.01 else f"${dollars:,.2f}"


def clock_time(moment: float, seen_from: float, timezone: str) -> str:
    """The time of day, with the date where that is another day."""
    then, now = (datetime.fromtimestamp(time, ZoneInfo(timezone)) for time in (moment, seen_from))
    return f"{then:%H:%M}" if then.date() == now.date() else f"{then:%Y-%m-%d %H:%M}"
