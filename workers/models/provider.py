"""The seam between PassTo and a provider's API."""

import os
from collections import defaultdict
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, ClassVar, Protocol

import httpx2
from pydantic import JsonValue

from config.settings import Model
from protocol.tools import ToolCall
from protocol.turn import Prompt
from workers.models.cost import Usage
from workers.models.features import Feature

Json = dict[str, Any]


class Stop(Enum):
    FINISHED = auto()
    PAUSED = auto()  # in the middle of the provider's own searches
    CUT_OFF = auto()
    REFUSED = auto()
    CONTEXT_FULL = auto()
    DISCARDED = auto()  # the provider could not hold the model to the schema
    BROKEN = auto()


@dataclass
class Block:
    """A part of a turn: the fields that came whole, and those that come in pieces."""

    fields: Json = field(default_factory=dict)
    pieces: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))

    def text(self, key: str) -> str:
        return "".join(self.pieces.get(key, ()))

    def whole(self) -> Json:
        return self.fields | {key: (self.fields.get(key) or "") + self.text(key) for key in self.pieces}


@dataclass
class Heard:
    """What one stream has brought so far. It outlives a broken stream, whose tokens are billed too."""

    started: bool = False
    pieces: list[str] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)
    block_at: dict[int | None, Block] = field(default_factory=dict)  # by the stream's own index
    reasoning: Block = field(default_factory=Block)  # where it comes outside the blocks
    by_grammar: bool = False  # this server enforces a schema in a way that leaves no room for a call
    usage: Usage = field(default_factory=Usage)
    stop: Stop | None = None

    def begin(self, index: int | None, fields: Json) -> Block:
        block = self.block_at[index] = Block(fields)
        self.blocks.append(block)
        return block


class Provider(Protocol):
    default_url: ClassVar[str]
    lacks: ClassVar[frozenset[Feature]]

    def __init__(self, model: Model, url: str, http: httpx2.AsyncClient) -> None: ...

    def formats(self, schema: Json) -> dict[Feature, Json]:
        """The ways to ask for JSON, as parts of a body, strictest first."""

    def body(self, prompt: Prompt, max_tokens: int, paused: list[Json]) -> Json:
        """`paused` is the content of the turn so far."""

    def turn(self, prompt: Prompt, heard: Heard) -> tuple[list[ToolCall], list[Json]]:
        """The calls that were heard, and the turn's content."""

    def verbatim(self, prompt: Prompt, content: list[Json]) -> JsonValue:
        """The turn as it is stored. `body` gives it back to this model alone."""

    def open(self, body: Json) -> AbstractAsyncContextManager[httpx2.Response]:
        """The response, with its event stream unread. The SDK's errors come out as Trouble."""

    def hear(self, data: str, heard: Heard) -> None:
        """Takes in one event. Plain JSON costs a fraction of the CPU of the SDKs' typed events."""


def headers_for(model: Model, ambient: str, omit: object, extra: Json) -> Json:
    """The config's headers. Those that the SDK takes from the variable `ambient` are struck out."""
    lines = os.environ.get(ambient, "").split("\n")
    headers: Json = {line.partition(":")[0].strip().lower(): omit for line in lines if ":" in line}
    headers["authorization"] = f"Bearer {model.api_key.get_secret_value()}" if model.api_key else omit
    return (
        headers
        | extra
        | {name.lower(): value.get_secret_value().strip() for name, value in model.headers.items()}
    )
