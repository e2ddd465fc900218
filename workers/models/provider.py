"""The seam between PassTo and a provider's API."""

import os
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, ClassVar, Protocol

import httpx2

from config.settings import Model
from protocol.turn import Prompt
from workers.models.cost import Usage

Json = dict[str, Any]


class Stop(Enum):
    FINISHED = auto()
    CUT_OFF = auto()
    REFUSED = auto()
    CONTEXT_FULL = auto()
    DISCARDED = auto()  # the provider could not hold the model to the schema
    BROKEN = auto()


@dataclass
class Heard:
    """What one stream has brought so far. It outlives a broken stream, whose tokens are billed too."""

    started: bool = False
    pieces: list[str] = field(default_factory=list)
    reasoning_bytes: int = 0
    usage: Usage = field(default_factory=Usage)
    stop: Stop | None = None


class Provider(Protocol):
    default_url: ClassVar[str]

    def __init__(self, model: Model, url: str, http: httpx2.AsyncClient) -> None: ...

    def formats(self, schema: Json) -> list[Json]:
        """The ways to ask for JSON, as parts of a body. The first enforces the schema; the last is empty."""

    def body(self, prompt: Prompt, max_tokens: int) -> Json: ...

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
