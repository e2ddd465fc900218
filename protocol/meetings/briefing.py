"""What a seat is shown before its turn. No other seat's name is in it."""

import re
from collections.abc import Iterable, Sequence
from string import ascii_uppercase
from typing import Any, TypeVar

from pydantic import JsonValue

from protocol.citation import Citation
from protocol.grammar.text import EDGE, any_of
from protocol.mail import Remark, Scheduled
from protocol.meetings.minutes import Entry
from protocol.meetings.seats import Seat
from protocol.record import Fixed, Free, Record
from protocol.team import Language

T = TypeVar("T")


class Statement(Record):
    letter: Fixed
    fields: dict[str, JsonValue]


class Briefing(Record):
    seat: Seat
    duty: Fixed  # the name of a file in prompts/meetings
    language: Language
    now: Fixed  # in words
    caller: Free
    subject: Free
    remarks: tuple[Remark, ...]  # of members
    own: tuple[dict[str, JsonValue], ...]  # what this seat said last
    statements: tuple[Statement, ...]
    facts: dict[str, Any]
    rules: tuple[Citation, ...] = ()  # of the group's memory
    scheduled: Scheduled | None = None
    is_spoken: bool = False  # the subject was heard in a recording


def rotated(items: Sequence[T], by: int) -> list[T]:
    """Models favour what they read first, so no seat keeps that place."""
    by %= len(items) or 1
    return [*items[by:], *items[:by]]


def lettered(items: Iterable[T]) -> dict[str, T]:
    return dict(zip(ascii_uppercase, items, strict=False))


def unsigned(entries: Iterable[Entry], seats: Iterable[Seat]) -> tuple[Statement, ...]:
    """Also without the names that speakers gave each other."""
    names = re.compile(rf"{EDGE}{any_of(seat.label for seat in seats)}{EDGE}")

    def nameless(value: JsonValue) -> JsonValue:
        if isinstance(value, list):
            return [nameless(item) for item in value]
        return names.sub("[a speaker]", value) if isinstance(value, str) else value

    return tuple(
        Statement(letter=letter, fields={name: nameless(value) for name, value in answer_in(entry).items()})
        for letter, entry in lettered(entries).items()
    )


def answer_in(entry: Entry) -> dict[str, JsonValue]:
    return {"position": entry.text} | entry.fields
