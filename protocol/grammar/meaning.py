"""What a message can mean."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import Self

_LONGEST_WORD = 40


@dataclass(frozen=True)
class Parameters:
    deadline: float | None = None  # seconds
    budget: float | None = None  # dollars
    deliverable: str | None = None
    task: str | None = None  # as "T12"
    repository: str | None = None


@dataclass(frozen=True)
class Request:
    text: str  # the member's words, without our mentions and parameters; may be empty
    agent: str | None = None  # the config name of the worker that was named
    parameters: Parameters = Parameters()
    passed: bool = False  # it was a PASS_TO
    mentioned: bool = True  # False when it counts only as a reply, or in a private chat


class Takes(Enum):
    """What follows a command."""

    NOTHING = auto()
    TASK = auto()  # an id, or none where it is a reply. Other words are a mistake
    ANY_TASK = auto()  # likewise, but other words are passed over
    TEXT = auto()
    TASK_AND_TEXT = auto()
    DOCUMENT = auto()  # a text with a limit of its own


@dataclass(frozen=True)
class Verb:
    """A command. Its line in the menu is under `menu` in the locale files."""

    name: str
    help: str | None  # the key under `help` of the line that names it. With none, it is in no menu either
    takes: Takes = Takes.TEXT


@dataclass(frozen=True)
class Command:
    verb: str
    parameters: Parameters = Parameters()
    text: str = ""  # a meeting's subject. It starts with a line break where it was typed below the command


ASK = "task"  # this command stands for the Router's mention


class MistakeKind(StrEnum):
    UNKNOWN_AGENT = auto()
    MISSING_AGENT = auto()
    UNKNOWN_PARAMETER = auto()
    UNKNOWN_COMMAND = auto()
    BAD_DEADLINE = auto()
    BAD_BUDGET = auto()
    BAD_TASK = auto()
    MISSING_VALUE = auto()
    REPEATED_PARAMETER = auto()


@dataclass(frozen=True)
class Mistake:
    kind: MistakeKind
    word: str  # what they wrote
    hint: str  # the nearest @agent, --parameter or /command, or the name of the parameter at fault

    @classmethod
    def at(cls, word: str, kind: MistakeKind, hint: str) -> Self:
        return cls(kind, word if len(word) <= _LONGEST_WORD else word[: _LONGEST_WORD - 1] + "…", hint)
