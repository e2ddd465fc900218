"""Tools, their calls and results, and the workspace that they share."""

from enum import StrEnum
from typing import Literal

from pydantic import JsonValue

from protocol.record import Record


class Blob(Record):
    """A stored file's content, by reference."""

    digest: str  # SHA-256, in hex
    size: int


# By relative path. It is a value in the journal, so a tool that is run twice leaves one result.
Workspace = dict[str, Blob]


class Effect(StrEnum):
    READ = "read"
    DRAFT = "draft"  # changes only the task's workspace
    ACT = "act"  # needs an operator's approval, and is never repeated


class Tool(Record):
    name: str
    description: str
    parameters: dict[str, JsonValue]  # a JSON Schema
    effect: Effect = Effect.ACT


class ToolCall(Record):
    id: str
    name: str
    arguments: dict[str, JsonValue] | None  # None where the model wrote no JSON object
    effect: Effect = Effect.ACT


class Ran(Record):
    """A command that really ran."""

    command: str
    exit: int | None  # None where it was stopped at a limit


class ToolResult(Record):
    kind: Literal["tool_result"] = "tool_result"
    text: str  # for the model
    failed: bool = False
    unsure: bool = False  # an act that may or may not have happened
    workspace: Workspace | None = None  # where it changed
    ran: Ran | None = None
