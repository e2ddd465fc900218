"""What the answers of all seats have in common."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Annotated, ClassVar, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    StringConstraints,
    ValidationInfo,
    field_validator,
)

from protocol.core.forms import Choices, Lines, among
from protocol.grammar.text import EDGE, fold
from protocol.meetings.policy import Policy
from protocol.record import Free, Record

_UNKNOWN = {"", "none", "null", "n/a", "unknown", "missing", "未知", "无"}


def _as_figure(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("give a number, or null")
    return None if isinstance(value, str) and value.strip().lower() in _UNKNOWN else value


def _at_least_one(lines: tuple[str, ...]) -> tuple[str, ...]:
    if not lines:
        raise ValueError("give at least one")
    return lines


Said = Annotated[Free, StringConstraints(strip_whitespace=True, min_length=1)]
SomeLines = Annotated[Lines, AfterValidator(_at_least_one), Field(json_schema_extra={"minItems": 1})]
Figure = Annotated[
    Annotated[float, Field(ge=0, le=1e15), AfterValidator(lambda number: round(number, 9))] | None,
    BeforeValidator(_as_figure),
]
Upper = BeforeValidator(lambda value: value.strip().upper() if isinstance(value, str) else value)
Lower = BeforeValidator(lambda value: value.strip().lower() if isinstance(value, str) else value)
Items = BeforeValidator(lambda value: [value] if isinstance(value, str | dict) and value else value or [])


@dataclass(frozen=True)
class Checks:
    """What an answer is held against. Validators get it as their context."""

    never_says: tuple[str, ...] = ()
    policy: Policy = field(default_factory=Policy)
    document: str = ""
    statements: tuple[str, ...] = ()  # the letters of those that the seat is shown
    options: int = 0  # how many it may choose from

    @property
    def choices(self) -> Choices:
        return {
            "statements": self.statements,
            "options": range(1, self.options + 1),
            "options_or_own": range(self.options + 1),
            "clauses": tuple(self.policy.clauses),
        }

    @classmethod
    def of(cls, info: ValidationInfo) -> Self:
        return info.context if isinstance(info.context, cls) else cls()


def _shown_letter(letter: str, info: ValidationInfo) -> str:
    """Models also write `statement b`."""
    letter, shown = letter.strip().upper().rpartition(" ")[2], Checks.of(info).statements
    if letter not in shown:
        raise ValueError(f"there is no statement {letter}. Give one of {', '.join(shown)}")
    return letter


Pointer = Annotated[Free, AfterValidator(_shown_letter), among("statements")]  # by its letter
Pointers = Annotated[
    tuple[Pointer, ...], Items, AfterValidator(lambda letters: tuple(dict.fromkeys(letters)))
]


class Speech(Record):
    """A seat's answer. Each further field has its heading under `meeting.field` in the locale files."""

    in_findings: ClassVar[tuple[str, ...]] = ()  # fields that its card leaves to code's words
    optional: ClassVar[tuple[str, ...]] = ()  # fields whose invalid items do not cost the seat its turn

    position: Said

    @field_validator("position")
    @classmethod
    def _says_something(cls, position: str, info: ValidationInfo) -> str:
        """Only here: other fields may have to quote such a phrase."""
        said = fold(position)
        for phrase in Checks.of(info).never_says:
            # Looked for plainly first, since EDGE is slow to compile.
            if fold(phrase) in said and re.search(rf"{EDGE}{re.escape(fold(phrase))}{EDGE}", said):
                raise ValueError(f'your seat may not say "{phrase}". Say what you mean, with a fact')
        return position


def texts_in(value: object) -> Iterator[str]:
    """All the words of an answer, or of its JSON."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, Record | dict):
        yield from texts_in(tuple(dict(value).values()))
    elif isinstance(value, tuple | list):
        for item in value:
            yield from texts_in(item)
