"""A conversation as Anthropic's messages.

A thinking block is valid only after the very system prompt, tools and turns that it first followed. So each
turn is stored with a seal over all of that, and a turn whose seal no longer fits is rebuilt from its calls.
"""

import hashlib
import json
from base64 import b64encode
from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter
from typing import Any

from pydantic import JsonValue

from protocol.tools import ToolCall, ToolResult
from protocol.turn import Exchange, Image, Prompt
from workers.models.provider import Json
from workers.models.tool_calls import name_of, renumbered, stored, text_of


class Transcript:
    def __init__(self, head: object, prompt: Prompt) -> None:
        """`head` is all that comes before the messages."""
        self._head, self._closing = head, prompt.closing
        self._turns = [_user([*map(_image, prompt.images_after(0)), *_text(prompt.user)])]
        self._hash = hashlib.sha256()
        self._hashed = 0
        for number, exchange in enumerate(prompt.exchanges):
            self._add(number, exchange)
            if then := [*map(_image, prompt.images_after(number + 1)), *_text(exchange.then)]:
                self._turns.append(_user(then))

    def messages(self, paused: list[Json]) -> list[Json]:
        turns = (turn for turn in [*self._turns, *self._ending(paused)] if turn["content"])
        return [
            {"role": role, "content": _plain([block for turn in run for block in turn["content"]])}
            for role, run in groupby(turns, itemgetter("role"))
        ]

    def verbatim(self, content: list[Json]) -> JsonValue:
        turns = stored(self._ending(content))
        return {"seal": self._seal(turns), "turns": turns}

    def _ending(self, content: list[Json]) -> list[Json]:
        return [_user(_text(self._closing)), {"role": "assistant", "content": content}]

    def _add(self, number: int, exchange: Exchange) -> None:
        calls = list(exchange.answer.calls)
        verbatim: Any = exchange.answer.verbatim
        match verbatim:
            case {"seal": seal, "turns": turns} if seal == self._seal(turns):
                self._turns += turns
            case _:
                calls = renumbered(calls, number)
                content = [*_text(exchange.answer.excerpt), *map(tool_use, calls)]
                self._turns.append({"role": "assistant", "content": content})
        self._turns.append(_user(_result(*pair) for pair in zip(calls, exchange.results, strict=True)))

    def _seal(self, turns: object) -> str:
        for turn in self._turns[self._hashed :]:
            self._hash.update(_canonical(turn))
        self._hashed = len(self._turns)
        return hashlib.sha256(self._hash.digest() + _canonical([self._head, turns])).hexdigest()


def tool_use(call: ToolCall) -> Json:
    return {"type": "tool_use", "id": call.id, "name": name_of(call), "input": call.arguments or {}}


def _result(call: ToolCall, result: ToolResult) -> Json:
    return {
        "type": "tool_result",
        "tool_use_id": call.id,
        "content": text_of(result),
        "is_error": result.failed,
    }


def _user(content: Iterable[Json]) -> Json:
    return {"role": "user", "content": list(content)}


def _text(text: str) -> list[Json]:
    return [{"type": "text", "text": text}] if text.strip() else []


def _image(image: Image) -> Json:
    source = {"type": "base64", "media_type": image.media_type, "data": b64encode(image.content).decode()}
    return {"type": "image", "source": source}


def _plain(content: list[Json]) -> list[Json] | str:
    match content:
        case [{"type": "text", "text": str(text), **rest}] if not rest:
            return text
    return content


def _canonical(value: object) -> bytes:
    return json.dumps(value, sort_keys=True).encode()
