"""What PassTo says in its own words. The sentences are data; this only fills them in."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime
from typing import Self
from zoneinfo import ZoneInfo

from protocol.failure import Failure
from protocol.foreign import one_line
from protocol.record import Fixed, Free, Record
from protocol.spend import Spend

UNCUT = 10**9
_CODE_OR_ASSUMPTION = re.compile(r"(?s)(```.*?```|`[^`\n]*+`)|\bAssumption: ?")


class Phrase(Record):
    """A sentence of PassTo's own, before it is put into a language. Minutes store it, so its key stays."""

    key: Fixed
    values: "dict[Fixed, Free | int | Phrase | tuple[Phrase, ...]]" = {}

    @classmethod
    def of(cls, key: str, /, **values: object) -> Self:
        return cls.model_validate({"key": key, "values": values})

    def said(self, words: "Words", width: int = UNCUT) -> str:
        """Each value is held to one line of `width`, so that the sentence itself is never cut."""

        def shown(value: str | int | Phrase | tuple[Phrase, ...]) -> str | int:
            if isinstance(value, tuple):
                return ", ".join(each.said(words, width) for each in value)
            if isinstance(value, Phrase):
                return value.said(words, width)
            return one_line(value, width) if isinstance(value, str) else value

        return words(self.key, **{name: shown(value) for name, value in self.values.items()})


def cause_of(failure: Failure) -> Phrase:
    cause = Phrase.of(f"cause.{failure.cause}")
    return Phrase.of("cause.detailed", cause=cause, detail=failure.detail) if failure.detail else cause


@dataclass(frozen=True)
class Words:
    """One language's sentences, by dotted key."""

    phrases: Mapping[str, str]

    def __call__(self, key: str, /, **values: object) -> str:
        return self.phrases[key].format_map(values)

    def localised(self, prose: str) -> str:
        """Models mark a guess with the English word in every language, as code looks for that."""
        label = self("assumption")
        return _CODE_OR_ASSUMPTION.sub(
            lambda found: found[1] or (label if found[0].endswith(" ") else label.rstrip()), prose
        )

    def cause(self, failure: Failure) -> str:
        return cause_of(failure).said(self, 200)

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


def full_date(moment: float, timezone: str) -> str:
    """For a model, so in English whatever the machine's locale."""
    then = datetime.fromtimestamp(moment, ZoneInfo(timezone))
    weekday = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")[then.weekday()]
    return f"{then:%Y-%m-%d} ({weekday}) {then:%H:%M} {timezone}"


def money(dollars: float) -> str:
    return f"${dollars:.4f}".rstrip("0") if 0.0001 <= dollars < 0.01 else f"${dollars:,.2f}"


def clock_time(moment: float, seen_from: float, timezone: str) -> str:
    """The time of day, with the date where that is another day."""
    then, now = (datetime.fromtimestamp(time, ZoneInfo(timezone)) for time in (moment, seen_from))
    return f"{then:%H:%M}" if then.date() == now.date() else f"{then:%Y-%m-%d %H:%M}"
