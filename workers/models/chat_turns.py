"""A conversation as the messages of chat completions."""

import json
from typing import Any

from config.runtime.prompting import paragraphs
from protocol.tools import ToolCall
from protocol.turn import Exchange, Image, Prompt
from workers.models.openai_api import data_url
from workers.models.provider import Json
from workers.models.tool_calls import name_of, renumbered, text_of

# Gemini refuses a call without its signature, and documents this one for calls that it did not make.
UNSIGNED = {"extra_content": {"google": {"thought_signature": "skip_thought_signature_validator"}}}


def messages(prompt: Prompt, model: str, maker: str) -> list[Json]:
    # Many chat templates refuse two user messages in a row.
    text = prompt.user if prompt.exchanges else paragraphs(prompt.user, prompt.closing)
    turns: list[Json] = [{"role": "system", "content": prompt.system}, _user(prompt.images_after(0), text)]
    for number, exchange in enumerate(prompt.exchanges):
        turns += _exchange(number, exchange, model, maker)
        then = paragraphs(exchange.then, prompt.closing if number == len(prompt.exchanges) - 1 else "")
        images = prompt.images_after(number + 1)  # a tool's own message can hold none
        turns += [_user(images, then)] if images or then else []
    return turns


def tool_call(call: ToolCall) -> Json:
    """Broken arguments go back as an empty object, since servers parse them for the chat template."""
    arguments = json.dumps(call.arguments or {}, ensure_ascii=False)
    return {"id": call.id, "type": "function", "function": {"name": name_of(call), "arguments": arguments}}


def with_whole_details(message: Json) -> Json:
    """OpenRouter streams a block of reasoning in fragments, and takes it back only as it was signed."""
    if "reasoning_details" not in message:
        return message
    blocks: list[Json] = []
    unsigned: dict[object, Json] = {}
    for fragment in message["reasoning_details"]:
        key = "summary" if fragment.get("type") == "reasoning.summary" else "text"
        place = key, fragment.get("index")
        if "data" in fragment:  # encrypted, and whole
            blocks.append(fragment)
            continue
        if place not in unsigned:
            blocks.append(unsigned.setdefault(place, {}))
        block = unsigned[place]
        words = block.get(key, "") + (fragment.get(key) or "")
        block |= {name: value for name, value in fragment.items() if value or name not in block} | {
            key: words
        }
        if block.get("signature"):
            del unsigned[place]
    return message | {"reasoning_details": blocks}


def _exchange(number: int, exchange: Exchange, model: str, maker: str) -> list[Json]:
    calls = list(exchange.answer.calls)
    verbatim: Any = exchange.answer.verbatim
    match verbatim:
        case {"maker": made_by, "turns": turns} if made_by == maker:
            turns = [with_whole_details(turn) for turn in turns]  # older journals hold fragments
        case _:
            calls = renumbered(calls, number)
            turns = [_rebuilt(exchange.answer.excerpt, calls, model.lower())]
    results = zip(calls, exchange.results, strict=True)
    return [
        *turns,
        *({"role": "tool", "tool_call_id": call.id, "content": text_of(result)} for call, result in results),
    ]


def _rebuilt(text: str, calls: list[ToolCall], model: str) -> Json:
    signature = UNSIGNED if "gemini" in model else {}
    reasoning = {"reasoning_content": ""} if "deepseek" in model else {}  # it refuses calls that have none
    uses = [tool_call(call) | signature for call in calls]
    return {"role": "assistant", "content": text or None, "tool_calls": uses, **reasoning}


def _user(images: list[Image], text: str) -> Json:
    words = [{"type": "text", "text": text}] if text else []
    return {"role": "user", "content": [*map(_image, images), *words] if images else text}


def _image(image: Image) -> Json:
    return {"type": "image_url", "image_url": {"url": data_url(image)}}
