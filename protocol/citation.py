"""A rule of a group's memory as it travels with a letter, and where it holds."""

from enum import StrEnum, auto
from typing import Annotated

from protocol.record import Fixed, Free, Holds, Record


class Layer(StrEnum):
    """In order of precedence."""

    CONSTITUTION = auto()
    PROJECT = auto()
    INDUSTRY = auto()
    GENERAL = auto()
    SEAT = auto()

    @property
    def rank(self) -> int:
        return list(Layer).index(self)


class Scope(Record):
    layer: Layer
    of: Free = ""  # the project's topic, the industry or the seat

    def __str__(self) -> str:
        return f"{self.layer}:{self.of}"

    def overlaps(self, other: "Scope") -> bool:
        """Whether one prompt could hold a rule of each."""
        return self.layer is not other.layer or self.of == other.of


ALWAYS = Scope(layer=Layer.CONSTITUTION)


class Citation(Record):
    """A confirmed rule, as a prompt shows it."""

    id: Fixed
    text: Free
    scope: Scope


# With a gap in it, a rule is no longer what an operator confirmed.
Citations = Annotated[tuple[Citation, ...], Holds.WHOLE_ITEMS]
