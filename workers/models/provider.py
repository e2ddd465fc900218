"""The seam between PassTo and a provider's API."""

import re
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Mapping
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, ClassVar

import httpx2
from pydantic import JsonValue

from config.runtime.settings import Model
from protocol.tools import ToolCall
from protocol.turn import Prompt
from workers.models.cost import Usage
from workers.models.features import Feature

Json = dict[str, Any]

_OWN_URLS = {"anthropic": "https://api.anthropic.com", "openai": "https://api.openai.com/v1"}
_BY_GRAMMAR = re.compile(r"b\d+-|fp_ollama|vllm")  # llama.cpp, Ollama and vLLM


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
class Streamed:
    """What one stream has brought so far. It outlives a broken stream, whose tokens are billed too."""

    started: bool = False
    pieces: list[str] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)
    block_at: dict[int | None, Block] = field(default_factory=dict)  # by the stream's own index
    reasoning: Block = field(default_factory=Block)  # where it comes outside the blocks
    fingerprint: str = ""  # how the server names itself
    usage: Usage = field(default_factory=Usage)
    stop: Stop | None = None

    @property
    def by_grammar(self) -> bool:
        """This server enforces a schema in a way that rules out a call."""
        return bool(self.fingerprint and _BY_GRAMMAR.match(self.fingerprint))

    def begin(self, index: int | None, fields: Json) -> Block:
        block = self.block_at[index] = Block(fields)
        self.blocks.append(block)
        return block


class Provider(ABC):
    """One API's dialect. Its stream is read as plain JSON."""

    lacks: ClassVar[Mapping[Feature, str]] = {}  # with the reason for each

    def __init__(self, model: Model, http: httpx2.AsyncClient) -> None:
        self.model, self.url, self._http = model, url_of(model), http
        self.extra_body: Json = model.extra_body

    @abstractmethod
    def open(self, body: Json) -> AbstractAsyncContextManager[httpx2.Response]:
        """The response, with its event stream unread. Raises Trouble."""

    def extras(self, prompt: Prompt) -> dict[Feature, Json]:
        """Parts of a body that help, and that a request can do without."""
        return {}

    @abstractmethod
    def formats(self, schema: Json) -> dict[Feature, Json]:
        """The ways to ask for JSON, as parts of a body, strictest first."""

    @abstractmethod
    def body(self, prompt: Prompt, max_tokens: int, paused: list[Json]) -> Json:
        """`paused` is the content of the turn so far."""

    @abstractmethod
    def take_in(self, data: str, streamed: Streamed) -> None:
        """Takes in one event. Plain JSON costs a fraction of the CPU of an SDK's typed events."""

    @abstractmethod
    def turn(self, prompt: Prompt, streamed: Streamed) -> tuple[list[ToolCall], list[Json]]:
        """The calls that came, and the turn's content."""

    @abstractmethod
    def verbatim(self, prompt: Prompt, content: list[Json]) -> JsonValue:
        """The turn as it is stored. `body` gives it back to this model alone."""


def url_of(model: Model) -> str:
    return model.base_url or _OWN_URLS[model.provider]


def headers_of(model: Model) -> dict[str, str]:
    """The config's own replace the one with the key."""
    key = {"authorization": f"Bearer {model.api_key.get_secret_value()}"} if model.api_key else {}
    return key | {name.lower(): value.get_secret_value().strip() for name, value in model.headers.items()}


def merged(under: Json, over: Json) -> Json:
    """Deep, so that `output_config.effort` can stand beside `output_config.format`."""
    return under | {
        key: merged(under[key], value)
        if isinstance(value, dict) and isinstance(under.get(key), dict)
        else value
        for key, value in over.items()
    }
