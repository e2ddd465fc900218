"""Tools, their calls and results, and the workspace that they share."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Literal, Self

from pydantic import JsonValue

from protocol.failure import Cause, Failure
from protocol.record import Fixed, Free, Record
from protocol.repositories import Base, Proposal, Visit
from protocol.spend import Charged

HOME = "/work"  # where a command in the sandbox sees the workspace


class Mode(StrEnum):
    """What a change makes of a path in a repository."""

    FILE = "file"
    PROGRAM = "program"
    LINK = "link"  # its content is the target
    GONE = "gone"  # it has no content


class Blob(Record):
    """A stored file's content, by reference."""

    digest: Fixed  # SHA-256, in hex
    size: int
    mode: Mode | None = None  # None for a file of the task's own, which is never committed


# By relative path. It is a value in the journal, so a tool that is run twice leaves one result.
Workspace = dict[Free, Blob]


def under(paths: Iterable[str], folder: str) -> list[str]:
    return sorted(path for path in paths if not folder or f"{path}/".startswith(f"{folder}/"))


class Picture(Record):
    """A file that a model is to see."""

    name: Free
    blob: Blob
    page: int = 0  # of a PDF, from 1

    @property
    def label(self) -> str:
        return f"{self.name}, page {self.page}" if self.page else self.name


class Effect(StrEnum):
    READ = "read"
    DRAFT = "draft"  # changes only the task's workspace
    ACT = "act"  # needs an operator's approval, and is never repeated
    # The engine answers these itself:
    LOOK_UP = "look_up"
    PROPOSE = "propose"  # starts a chore, whose card a person has to confirm


class Tool(Record):
    name: Fixed
    description: Fixed
    parameters: dict[str, JsonValue]  # a JSON Schema
    effect: Effect = Effect.ACT


class ToolCall(Record):
    id: Fixed
    name: Fixed
    arguments: dict[str, JsonValue] | None  # None where the model wrote no JSON object
    effect: Effect | None = Effect.ACT  # None for a tool that was not offered
    reason: Free = ""  # for an act, what the model tells the operator

    @property
    def opens_repository(self) -> bool:
        """A server's tool of the same name reads or acts."""
        return self.name == Visit.OPEN and self.effect in (Effect.DRAFT, None)


class Ran(Record):
    """A command that really ran."""

    command: Free
    exit: int | None  # None where it was stopped at a limit


class Ending(StrEnum):
    EXITED = "exited"
    STOPPED = "stopped"
    DONE = "done"
    FAILED = "failed"
    UNKNOWN = "unknown"
    # It never ran:
    REJECTED = "rejected"
    EXPIRED = "expired"
    CANCELLED = "cancelled"
    NOT_ASKED = "not_asked"
    NOT_OFFERED = "not_offered"
    TOO_MANY = "too_many"
    TOO_MANY_CARDS = "too_many_cards"
    OVERTAKEN = "overtaken"  # by a member's reply


class ToolResult(Charged):
    kind: Literal["tool_result"] = "tool_result"
    text: Free  # for the model
    failed: bool = False
    unsure: bool = False  # an act that may or may not have happened
    workspace: Workspace | None = None  # where it changed
    picture: Picture | None = None  # shown after the text
    ran: Ran | None = None
    withheld: Ending | None = None  # why it was not run
    # Of a visit to a repository:
    base: Base | None = None  # where it changed
    proposal: Proposal | None = None
    failures: tuple[Free, ...] = ()  # the lines by which one failure of its check is told from another


class Deed(Record):
    """A command or an act, and how it ended. Code records it, so a card can show it as evidence."""

    what: Free
    ending: Ending
    exit: int | None = None
    by: Free = ""  # the operator who approved or rejected it

    @classmethod
    def of_command(cls, ran: Ran) -> Self:
        return cls(
            what=ran.command, ending=Ending.STOPPED if ran.exit is None else Ending.EXITED, exit=ran.exit
        )

    @classmethod
    def of_act(cls, call: ToolCall, result: ToolResult | Failure) -> Self:
        if isinstance(result, Failure):
            never_began = result.untried or result.cause in (Cause.CANCELLED, Cause.DEADLINE)
            return cls(what=call.name, ending=Ending.CANCELLED if never_began else Ending.UNKNOWN)
        return cls(
            what=call.name,
            ending=Ending.UNKNOWN if result.unsure else Ending.FAILED if result.failed else Ending.DONE,
        )
