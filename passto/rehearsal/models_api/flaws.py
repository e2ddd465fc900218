"""What the real APIs refuse."""

import hashlib
import json
import re
from collections.abc import Iterator

from passto.rehearsal.models_api.call import Call, Json, blocks_of

_CHAT_ONLY = {
    "messages",
    "max_tokens",
    "max_completion_tokens",
    "reasoning_effort",
    "response_format",
    "seed",
}


def signature(call: Call, before: list[Json], thinking: str) -> str:
    """Binds a thinking block to its model and to all that came before its turn."""
    before = before[:-1] if before[-1]["role"] == "assistant" else before
    signed = [call.model, call.request.get("system"), call.request.get("tools"), before, thinking]
    return hashlib.sha256(json.dumps(signed, sort_keys=True).encode()).hexdigest()


def flaws(call: Call) -> Iterator[str]:
    if "tool_choice" in call.request and not call.tools:
        yield "tool_choice is given without tools"
    if len(set(call.tools)) < len(call.tools) or not all(
        re.fullmatch(r"[\w-]{1,64}", name, re.A) for name in call.tools
    ):
        yield "tool names must be unique, and match [a-zA-Z0-9_-]{1,64}"
    yield from _item_flaws(call) if call.api == "responses" else _detail_flaws(call)
    used: set[str] = set()
    waiting: set[str] = set()
    for index, message in enumerate(call.messages):
        if not (blocks := blocks_of(message)):
            yield f"messages.{index}: content is empty"
        for block in blocks:
            match block:
                case {"type": "tool_result", "tool_use_id": use} if use in waiting:
                    waiting.remove(use)
                case {"type": "tool_result"}:
                    yield f"messages.{index}: a tool_result has no tool_use"
                case {"type": "text", "text": text} if not text.strip():
                    yield f"messages.{index}: a text block is empty"
                case {"type": "tool_use"} if call.api == "responses":
                    pass  # each call is an item of its own
                case _ if waiting:
                    yield f"messages.{index}: a tool_use has no tool_result"
                case {"type": "thinking", "thinking": text}:
                    if block.get("signature") != signature(call, call.messages[:index], text):
                        yield f"messages.{index}: a thinking block, or what came before it, has changed"
        for use in (block["id"] for block in blocks if block["type"] == "tool_use"):
            if not use or use in used:
                yield f"messages.{index}: tool_use ids must be unique"
            used.add(use)
            waiting.add(use)
    if waiting:
        yield "a tool_use has no tool_result"


def sealed(call: Call, reasoning: str) -> str:
    """Stands for encryption: only the same model can read it."""
    return f"{call.model}:{reasoning}"


def _detail_flaws(call: Call) -> Iterator[str]:
    for detail in (detail for message in call.messages for detail in message.get("reasoning_details", ())):
        if detail["type"] == "reasoning.text" and detail.get("signature") != sealed(call, detail.get("text")):
            yield "a thinking block does not match its signature"


def _item_flaws(call: Call) -> Iterator[str]:
    for key in _CHAT_ONLY & call.request.keys():
        yield f"there is no parameter {key}"
    if any("name" not in tool for tool in call.request.get("tools", ())):
        yield "tools[0].name is missing"
    for item in call.request["input"]:
        if item.get("type") != "reasoning":
            continue
        if not item.get("encrypted_content"):
            yield f"item {item.get('id')} was not stored"
        elif not item["encrypted_content"].startswith(sealed(call, "")) or "summary" not in item:
            yield "a reasoning item cannot be verified"
