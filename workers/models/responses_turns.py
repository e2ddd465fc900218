"""A conversation as the items of the Responses API."""

import json
from collections.abc import Iterator
from typing import Any

from protocol.tools import ToolCall
from protocol.turn import Exchange, Prompt
from workers.models.openai_api import data_url
from workers.models.provider import Json
from workers.models.tool_calls import name_of, renumbered, text_of


def items(prompt: Prompt, maker: str) -> list[Json]:
    turns: list[Json] = [
        # Not `instructions`: JSON mode wants to find the word JSON among these.
        {"role": "system", "content": prompt.system},
        {"role": "user", "content": [*_pictures(prompt, 0), {"type": "input_text", "text": prompt.user}]},
    ]
    for number, exchange in enumerate(prompt.exchanges):
        turns += _exchange(number, exchange, maker)
        if pictures := _pictures(prompt, number + 1):
            turns.append({"role": "user", "content": pictures})
        turns += [{"role": "user", "content": exchange.then}] if exchange.then else []
    if prompt.closing:
        turns.append({"role": "user", "content": prompt.closing})
    return turns


def function_call(call: ToolCall) -> Json:
    arguments = json.dumps(call.arguments or {}, ensure_ascii=False)
    return {"type": "function_call", "call_id": call.id, "name": name_of(call), "arguments": arguments}


def _pictures(prompt: Prompt, after: int) -> list[Json]:
    images = prompt.images_after(after)
    return [{"type": "input_image", "image_url": data_url(each), "detail": "auto"} for each in images]


def _exchange(number: int, exchange: Exchange, maker: str) -> Iterator[Json]:
    calls = list(exchange.answer.calls)
    verbatim: Any = exchange.answer.verbatim
    match verbatim:
        case {"maker": made_by, "turns": turns} if made_by == maker:
            yield from turns
        case _:
            calls = renumbered(calls, number)
            if exchange.answer.excerpt:
                yield {"role": "assistant", "content": exchange.answer.excerpt}
            yield from map(function_call, calls)
    for call, result in zip(calls, exchange.results, strict=True):
        yield {"type": "function_call_output", "call_id": call.id, "output": text_of(result)}
