"""A scripted stand-in for Anthropic's Messages API and OpenAI's chat completions, both streamed."""

import asyncio
import hashlib
import inspect
import json
import re
import time
from collections.abc import Awaitable, Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from aiohttp import web

from passto.rehearsal.loopback import Loopback

Json = dict[str, Any]
# A tool's name, its arguments (text is sent as it is) and, if it matters, the call's id.
Use = tuple[str, Json | str] | tuple[str, Json | str, str]

PIECE = 200  # characters in one event
FINISH_REASONS = {
    "end_turn": "stop",
    "max_tokens": "length",
    "refusal": "content_filter",
    "tool_use": "tool_calls",
}


@dataclass
class Call:
    provider: Literal["anthropic", "openai"]
    request: Json
    headers: dict[str, str]  # names in lower case
    at: float = field(default_factory=time.monotonic)
    aborted: bool = False  # the client hung up before the reply's end

    @property
    def model(self) -> str:
        return str(self.request["model"])

    @property
    def messages(self) -> list[Json]:
        return list(self.request["messages"])

    @property
    def prompt(self) -> str:
        """All the text, with the tools' results."""
        contents = [self.request.get("system"), *(message.get("content") for message in self.messages)]
        return "\n\n".join(filter(None, map(_text_of, contents)))

    @property
    def tools(self) -> list[str]:
        return [tool.get("function", tool)["name"] for tool in self.request.get("tools", [])]

    @property
    def must_answer(self) -> bool:
        return self.request.get("tool_choice") in ("none", {"type": "none"})

    @property
    def results(self) -> list[str]:
        return [_text_of(block["content"]) for block in self._blocks("tool_result")]

    @property
    def images(self) -> int:
        return len(self._blocks("image", "image_url"))

    @property
    def schema(self) -> Json | None:
        """The schema that the endpoint was asked to enforce."""
        if self.provider == "anthropic":
            wrapper = self.request.get("output_config", {}).get("format", {})
        else:
            wrapper = self.request.get("response_format", {}).get("json_schema", {})
        return dict(wrapper["schema"]) if wrapper else None

    def _blocks(self, *kinds: str) -> list[Json]:
        return [block for each in self.messages for block in _blocks_of(each) if block["type"] in kinds]


@dataclass(frozen=True)
class Error:
    status: int
    message: str = "scripted error"
    headers: Mapping[str, str] = field(default_factory=dict)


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

    def pieces(self) -> list[str]:
        text = _written(self.answer)
        return _pieces(text[: len(text) // 2] if self.fault else text)

    def uses(self, turn: int) -> Iterator[tuple[str, str, list[str]]]:
        """Each call's id, name and pieces of arguments."""
        for index, use in enumerate(self.calls):
            yield use[2] if len(use) == 3 else f"use_{turn}_{index}", use[0], _pieces(_written(use[1]))


class Calls(Stream):
    """A turn that calls tools: `Calls(("shell", {"command": "ls"}), text="why")`."""

    def __init__(self, *calls: Use, text: str = "", stop: str = "tool_use", **rest: Any) -> None:
        super().__init__(text, stop=stop, calls=calls, **rest)


Reply = Json | str | int | Error | Stream
Script = Callable[[Call], Reply | Awaitable[Reply]]


class ModelApi(Loopback):
    """`url` is the `base_url` for either provider. The script runs on the server's own thread and loop."""

    def __init__(self, script: Script = lambda call: Error(500, "the stand-in has no script")) -> None:
        self.script = script
        self.calls: list[Call] = []
        super().__init__(self._handle)

    async def _handle(self, request: web.Request) -> web.StreamResponse:
        if not request.path.endswith(("/v1/messages", "/chat/completions")):
            return _refuse(Error(404, "no such path"))
        headers = {name.lower(): value for name, value in request.headers.items()}
        call = Call(
            "anthropic" if request.path.endswith("messages") else "openai", await request.json(), headers
        )
        self.calls.append(call)
        if flaw := next(_flaws(call), None):
            return _refuse(Error(400, flaw))
        try:
            scripted = self.script(call)
            match await scripted if inspect.isawaitable(scripted) else scripted:
                case int(status):
                    return _refuse(Error(status))
                case Error() as error:
                    return _refuse(error)
                case Stream() as stream:
                    return await _send(request, call, stream)
                case answer:
                    return await _send(request, call, Stream(answer))
        except (asyncio.CancelledError, ConnectionError):
            call.aborted = True
            raise


def _written(value: Json | str) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _pieces(text: str) -> list[str]:
    return [text[start : start + PIECE] for start in range(0, len(text), PIECE)]


def _text_of(content: str | list[Json] | None) -> str:
    if not isinstance(content, list):
        return content or ""
    texts = (block["content"] if block["type"] == "tool_result" else block.get("text") for block in content)
    return "\n\n".join(filter(None, map(_text_of, texts)))


def _blocks_of(message: Json) -> list[Json]:
    """A message of either provider, in Anthropic's terms."""
    content = message.get("content") or []
    if message["role"] == "tool":
        return [{"type": "tool_result", "tool_use_id": message["tool_call_id"], "content": content}]
    uses = [{"type": "tool_use", "id": use["id"]} for use in message.get("tool_calls", [])]
    return [*([{"type": "text", "text": content}] if isinstance(content, str) else content), *uses]


def _signature(call: Call, before: list[Json], thinking: str) -> str:
    """Binds a thinking block to its model and to all that came before its turn."""
    before = before[:-1] if before[-1]["role"] == "assistant" else before
    signed = [call.model, call.request.get("system"), call.request.get("tools"), before, thinking]
    return hashlib.sha256(json.dumps(signed, sort_keys=True).encode()).hexdigest()


def _flaws(call: Call) -> Iterator[str]:
    """What the real APIs refuse."""
    if "tool_choice" in call.request and not call.tools:
        yield "tool_choice is given without tools"
    if len(set(call.tools)) < len(call.tools) or not all(
        re.fullmatch(r"[\w-]{1,64}", name, re.A) for name in call.tools
    ):
        yield "tool names must be unique, and match [a-zA-Z0-9_-]{1,64}"
    used: set[str] = set()
    waiting: set[str] = set()
    for index, message in enumerate(call.messages):
        if not (blocks := _blocks_of(message)):
            yield f"messages.{index}: content is empty"
        for block in blocks:
            match block:
                case {"type": "tool_result", "tool_use_id": use} if use in waiting:
                    waiting.remove(use)
                case {"type": "tool_result"}:
                    yield f"messages.{index}: a tool_result has no tool_use"
                case {"type": "text", "text": text} if not text.strip():
                    yield f"messages.{index}: a text block is empty"
                case _ if waiting:
                    yield f"messages.{index}: a tool_use has no tool_result"
                case {"type": "thinking", "thinking": text}:
                    if block.get("signature") != _signature(call, call.messages[:index], text):
                        yield f"messages.{index}: a thinking block, or what came before it, has changed"
        for use in (block["id"] for block in blocks if block["type"] == "tool_use"):
            if not use or use in used:
                yield f"messages.{index}: tool_use ids must be unique"
            used.add(use)
            waiting.add(use)
    if waiting:
        yield "a tool_use has no tool_result"


def _error_body(message: str) -> Json:
    return {"type": "error", "error": {"type": "api_error", "message": message}}


def _refuse(error: Error) -> web.Response:
    return web.json_response(_error_body(error.message), status=error.status, headers=error.headers)


async def _send(request: web.Request, call: Call, stream: Stream) -> web.StreamResponse:
    body = "".join((_messages if call.provider == "anthropic" else _completions)(call, stream)).encode()
    if stream.fault not in ("drops", "hangs"):
        return web.Response(body=body, content_type="text/event-stream")
    response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
    await response.prepare(request)
    await response.write(body)
    if stream.fault == "hangs":
        await asyncio.Event().wait()
    if request.transport:
        request.transport.close()
    return response


def _messages(call: Call, stream: Stream) -> Iterator[str]:
    def event(kind: str, **fields: object) -> str:
        return f"event: {kind}\ndata: {json.dumps({'type': kind, **fields})}\n\n"

    usage = stream.usage or Usage(0, 0)
    counted = {
        "input_tokens": usage.input,
        "output_tokens": min(usage.output, 1),
        "cache_read_input_tokens": usage.cache_read,
        "cache_creation_input_tokens": usage.cache_write,
    }
    message = {"id": "msg_1", "type": "message", "role": "assistant", "model": call.model, "content": []}
    yield event("message_start", message={**message, "usage": counted})
    for index, (block, deltas) in enumerate(_content(call, stream)):
        yield event("content_block_start", index=index, content_block=block)
        for delta in deltas:
            yield event("content_block_delta", index=index, delta=delta)
        yield event("content_block_stop", index=index)
    if stream.fault == "error_event":
        yield event("error", **_error_body("Overloaded"))
    if not stream.fault:
        total = {"output_tokens": usage.output, "server_tool_use": {"web_search_requests": stream.searches}}
        yield event("message_delta", delta={"stop_reason": stream.stop}, usage=total)
        yield event("message_stop")


def _content(call: Call, stream: Stream) -> Iterator[tuple[Json, list[Json]]]:
    """Each block as it starts, and its deltas."""

    def deltas(kind: str, key: str, pieces: list[str]) -> list[Json]:
        return [{"type": f"{kind}_delta", key: piece} for piece in pieces]

    turn = len(call.messages)
    if stream.reasoning:
        signature = deltas("signature", "signature", [_signature(call, call.messages, stream.reasoning)])
        yield (
            {"type": "thinking", "thinking": ""},
            deltas("thinking", "thinking", _pieces(stream.reasoning)) + signature,
        )
    for index in range(stream.searches):
        search: Json = {
            "type": "server_tool_use",
            "id": f"search_{turn}_{index}",
            "name": "web_search",
            "input": {},
        }
        yield search, deltas("input_json", "partial_json", ['{"query":', '"news"}'])
        yield {"type": "web_search_tool_result", "tool_use_id": search["id"], "content": []}, []
    yield {"type": "text", "text": ""}, deltas("text", "text", stream.pieces())
    for use, name, pieces in stream.uses(turn):
        yield (
            {"type": "tool_use", "id": use, "name": name, "input": {}},
            deltas("input_json", "partial_json", pieces),
        )


def _completions(call: Call, stream: Stream) -> Iterator[str]:
    def chunk(**fields: object) -> str:
        head = {"id": "chat_1", "object": "chat.completion.chunk", "created": 0, "model": call.model}
        return f"data: {json.dumps({**head, 'system_fingerprint': stream.fingerprint, **fields})}\n\n"

    def delta(finish: str | None = None, **fields: object) -> str:
        return chunk(choices=[{"index": 0, "delta": fields, "finish_reason": finish}])

    yield delta(role="assistant")
    if stream.reasoning:
        yield delta(reasoning_content=stream.reasoning)
    for piece in stream.pieces():
        yield delta(content=piece)
    for index, (use, name, pieces) in enumerate(stream.uses(len(call.messages))):
        yield delta(tool_calls=[{"index": index, "id": use, "type": "function", "function": {"name": name}}])
        for piece in pieces:
            yield delta(tool_calls=[{"index": index, "function": {"arguments": piece}}])
    if stream.fault == "error_event":
        yield chunk(**_error_body("Overloaded"))
    if stream.fault:
        return
    yield delta(FINISH_REASONS.get(stream.stop, stream.stop))
    if usage := stream.usage:
        prompt = usage.input + usage.cache_read + usage.cache_write
        counted = {
            "prompt_tokens": prompt,
            "completion_tokens": usage.output,
            "total_tokens": prompt + usage.output,
            "prompt_tokens_details": {"cached_tokens": usage.cache_read},
        }
        yield chunk(choices=[], usage=counted)
    yield "data: [DONE]\n\n"
