"""The seam between PassTo and a provider's API."""

import os
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, ClassVar

import httpx2
from pydantic import JsonValue

from config.runtime.settings import Model
from protocol.tools import ToolCall
from protocol.turn import Prompt
from workers.models import trouble
from workers.models.connection import client_for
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
class Streamed:
    """What one stream has brought so far. It outlives a broken stream, whose tokens are billed too."""

    started: bool = False
    pieces: list[str] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)
    block_at: dict[int | None, Block] = field(default_factory=dict)  # by the stream's own index
    reasoning: Block = field(default_factory=Block)  # where it comes outside the blocks
    by_grammar: bool = False  # this server enforces a schema in a way that rules out a call
    usage: Usage = field(default_factory=Usage)
    stop: Stop | None = None

    def begin(self, index: int | None, fields: Json) -> Block:
        block = self.block_at[index] = Block(fields)
        self.blocks.append(block)
        return block


class Provider(ABC):
    """One API's dialect. Its SDK sends the request, and the stream is read as plain JSON."""

    sdk: ClassVar[Any]  # the two SDKs come from one generator, and have the same shape
    default_url: ClassVar[str]
    path: ClassVar[str]
    ambient_headers: ClassVar[str]  # the variable that the SDK takes headers from
    lacks: ClassVar[frozenset[Feature]] = frozenset()

    def __init__(self, model: Model) -> None:
        self.model, self.url = model, model.base_url or self.default_url
        http = self._http = client_for(self.url, model)
        # With no key, an SDK would search the environment and the disk for one.
        self._client = self.client(
            api_key="in-headers", http_client=http, timeout=http.timeout, max_retries=0
        )
        self._headers = self._all_headers()

    @abstractmethod
    def client(self, **options: Any) -> Any:
        """The SDK's client."""

    @abstractmethod
    def headers(self) -> Json:
        """Those that this API needs beside the config's."""

    @abstractmethod
    def formats(self, schema: Json) -> dict[Feature, Json]:
        """The ways to ask for JSON, as parts of a body, strictest first."""

    @abstractmethod
    def body(self, prompt: Prompt, max_tokens: int, paused: list[Json]) -> Json:
        """`paused` is the content of the turn so far."""

    @abstractmethod
    def take_in(self, data: str, streamed: Streamed) -> None:
        """Takes in one event. Plain JSON costs a fraction of the CPU of the SDKs' typed events."""

    @abstractmethod
    def turn(self, prompt: Prompt, streamed: Streamed) -> tuple[list[ToolCall], list[Json]]:
        """The calls that came, and the turn's content."""

    @abstractmethod
    def verbatim(self, prompt: Prompt, content: list[Json]) -> JsonValue:
        """The turn as it is stored. `body` gives it back to this model alone."""

    @asynccontextmanager
    async def open(self, body: Json) -> AsyncIterator[httpx2.Response]:
        """The response, with its event stream unread. The SDK's errors come out as Trouble."""
        try:
            stream = await self._client.post(
                self.path,
                body=body,
                options={"headers": self._headers},
                cast_to=object,
                stream=True,
                stream_cls=self.sdk.AsyncStream[object],
            )
            async with stream:
                yield stream.response
        except self.sdk.APIStatusError as error:
            raise trouble.of_response(error.response, self.model) from None
        except self.sdk.APIConnectionError as error:
            raise trouble.of_connection(error.__cause__, self.model) from None

    async def close(self) -> None:
        await self._http.aclose()

    def _all_headers(self) -> Json:
        """Only the config speaks: what the SDK took from the environment is struck out."""
        key, omit = self.model.api_key, self.sdk.omit
        lines = os.environ.get(self.ambient_headers, "").split("\n")
        return {
            **{line.partition(":")[0].strip().lower(): omit for line in lines if ":" in line},
            "authorization": f"Bearer {key.get_secret_value()}" if key else omit,
            **self.headers(),
            **{name.lower(): value.get_secret_value().strip() for name, value in self.model.headers.items()},
        }
