"""A scripted stand-in for Anthropic's Messages API and OpenAI's chat completions, both streamed."""

import asyncio
import inspect
import json
import time
from collections.abc import Awaitable, Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, Self

from aiohttp import web

from passto.rehearsal.loopback import Loopback

Json = dict[str, Any]

PIECE = 200  # characters in one event
FINISH_REASONS = {"end_turn": "stop", "max_tokens": "length", "refusal": "content_filter"}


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
    def prompt(self) -> str:
        texts = [self.request.get("system"), *(message["content"] for message in self.request["messages"])]
        return "\n\n".join(text for text in texts if text)

    @property
    def schema(self) -> Json | None:
        """The schema that the endpoint was asked to enforce."""
        if self.provider == "anthropic":
            wrapper = self.request.get("output_config", {}).get("format", {})
        else:
            wrapper = self.request.get("response_format", {}).get("json_schema", {})
        return dict(wrapper["schema"]) if wrapper else None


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

    def pieces(self) -> list[str]:
        text = self.answer if isinstance(self.answer, str) else json.dumps(self.answer, ensure_ascii=False)
        text = text[: len(text) // 2] if self.fault else text
        return [text[start : start + PIECE] for start in range(0, len(text), PIECE)]


Reply = Json | str | int | Error | Stream
Script = Callable[[Call], Reply | Awaitable[Reply]]


class ModelApi:
    """`url` is the `base_url` for either provider. The script runs on the server's own thread and loop."""

    def __init__(self, script: Script = lambda call: Error(500, "the stand-in has no script")) -> None:
        self.script = script
        self.calls: list[Call] = []
        self._server = Loopback(self._handle)
        self.url = self._server.url

    def close(self) -> None:
        self._server.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    async def _handle(self, request: web.Request) -> web.StreamResponse:
        if not request.path.endswith(("/v1/messages", "/chat/completions")):
            return _refuse(Error(404, "no such path"))
        headers = {name.lower(): value for name, value in request.headers.items()}
        call = Call(
            "anthropic" if request.path.endswith("messages") else "openai", await request.json(), headers
        )
        self.calls.append(call)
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
    blocks = [("thinking", [stream.reasoning])] if stream.reasoning else []
    for index, (kind, pieces) in enumerate([*blocks, ("text", stream.pieces())]):
        yield event("content_block_start", index=index, content_block={"type": kind, kind: ""})
        for piece in pieces:
            yield event("content_block_delta", index=index, delta={"type": f"{kind}_delta", kind: piece})
        yield event("content_block_stop", index=index)
    if stream.fault == "error_event":
        yield event("error", **_error_body("Overloaded"))
    if not stream.fault:
        yield event(
            "message_delta", delta={"stop_reason": stream.stop}, usage={"output_tokens": usage.output}
        )
        yield event("message_stop")


def _completions(call: Call, stream: Stream) -> Iterator[str]:
    def chunk(**fields: object) -> str:
        head = {"id": "chat_1", "object": "chat.completion.chunk", "created": 0, "model": call.model}
        return f"data: {json.dumps({**head, **fields})}\n\n"

    def delta(finish: str | None = None, **fields: str) -> str:
        return chunk(choices=[{"index": 0, "delta": fields, "finish_reason": finish}])

    yield delta(role="assistant")
    if stream.reasoning:
        yield delta(reasoning_content=stream.reasoning)
    for piece in stream.pieces():
        yield delta(content=piece)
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
