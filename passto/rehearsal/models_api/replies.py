"""What a script can answer."""

import json
from collections.abc import Awaitable, Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from passto.rehearsal.models_api.call import Call, Json

# A tool's name, its arguments (text is sent as it is) and, if it matters, the call's id.
Use = tuple[str, Json | str] | tuple[str, Json | str, str]

PIECE = 200  # characters in one event


@dataclass(frozen=True)
class Error:
    status: int
    message: str = "scripted error"
    headers: Mapping[str, str] = field(default_factory=dict)
    fields: Json = field(default_factory=dict)  # beside the message


@dataclass(frozen=True)
class Usage:
    input: int
    output: int
    cache_read: int = 0
    cache_write: int = 0


@dataclass(frozen=True)
class Stream:
    """A streamed reply in full. Stop reasons have Anthropic's names, and are translated for OpenAI."""

    answer: Json | str = ""
    reasoning: str = ""
    stop: str = "end_turn"
    usage: Usage | None = Usage(input=100, output=50)
    fault: Literal["ends_early", "error_event", "drops", "hangs"] | None = None  # after half of the answer
    calls: tuple[Use, ...] = ()
    searches: int = 0  # by the provider's own web search
    fingerprint: str | None = None  # how an OpenAI-compatible server names itself
    fragments: bool = False  # chat's reasoning comes as OpenRouter's `reasoning_details`

    def pieces(self) -> list[str]:
        text = _written(self.answer)
        return in_pieces(text[: len(text) // 2] if self.fault else text)

    def uses(self, turn: int) -> Iterator[tuple[str, str, list[str]]]:
        """Each call's id, name and pieces of arguments."""
        for index, use in enumerate(self.calls):
            yield use[2] if len(use) == 3 else f"use_{turn}_{index}", use[0], in_pieces(_written(use[1]))


class Calls(Stream):
    """A turn that calls tools: `Calls(("shell", {"command": "ls"}), text="why")`."""

    def __init__(self, *calls: Use, text: str = "", stop: str = "tool_use", **rest: Any) -> None:
        super().__init__(text, stop=stop, calls=calls, **rest)


Reply = Json | str | int | Error | Stream
Script = Callable[[Call], Reply | Awaitable[Reply]]


def error_body(message: str, **fields: object) -> Json:
    return {"type": "error", "error": {"type": "api_error", "message": message, **fields}}


def event(kind: str, /, **fields: object) -> str:
    return f"event: {kind}\ndata: {json.dumps({'type': kind, **fields})}\n\n"


def in_pieces(text: str) -> list[str]:
    return [text[start : start + PIECE] for start in range(0, len(text), PIECE)]


def _written(value: Json | str) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
