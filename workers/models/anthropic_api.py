"""Claude, and any endpoint that speaks Anthropic's Messages API."""

import json
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import anthropic
import httpx2
from pydantic import JsonValue

from config.runtime.settings import Model
from protocol.tools import ToolCall
from protocol.turn import Prompt
from workers.models import trouble
from workers.models.anthropic_turns import Transcript, tool_use
from workers.models.cost import SEARCHES, Usage
from workers.models.features import Feature, has_tools
from workers.models.provider import Block, Json, Provider, Stop, Streamed, headers_of
from workers.models.reading import read_arguments
from workers.models.tool_calls import read_calls

WEB_SEARCH = {
    "type": "web_search_20260318",
    "name": "web_search",
    "max_uses": SEARCHES,
    "allowed_callers": ["direct"],
}
STOPS = {
    "pause_turn": Stop.PAUSED,
    "max_tokens": Stop.CUT_OFF,
    "refusal": Stop.REFUSED,
    "model_context_window_exceeded": Stop.CONTEXT_FULL,
    "schema_enforcement_failed": Stop.DISCARDED,
}


class Messages(Provider):
    """The SDK knows the API's version, and which schemas it takes."""

    def __init__(self, model: Model, http: httpx2.AsyncClient) -> None:
        super().__init__(model, http)
        self._headers = _headers(model)
        self._client = anthropic.AsyncAnthropic(
            base_url=self.url.rstrip("/").removesuffix("/v1"),
            api_key="in-headers",  # with none, it would search the environment and the disk for one
            http_client=http,
            timeout=http.timeout,
            max_retries=0,  # its own would not ask the budget
            open_telemetry=False,
        )

    @asynccontextmanager
    async def open(self, body: Json) -> AsyncIterator[httpx2.Response]:
        try:
            stream = await self._client.post(
                "/v1/messages",
                body=body,
                options={"headers": self._headers},
                cast_to=object,
                stream=True,
                stream_cls=anthropic.AsyncStream[object],
            )
            async with stream:
                yield stream.response
        except anthropic.APIStatusError as error:
            raise trouble.of_response(error.response, self.model) from None
        except anthropic.APIConnectionError as error:
            raise trouble.of_connection(error.__cause__, self.model) from None

    def extras(self, prompt: Prompt) -> dict[Feature, Json]:
        # A write to the cache costs extra, and only a prompt with tools is likely to be sent again.
        return {Feature.CACHE: {"cache_control": {"type": "ephemeral"}}} if has_tools(prompt) else {}

    def formats(self, schema: Json) -> dict[Feature, Json]:
        accepted = anthropic.transform_schema(schema)  # the API refuses bounds such as maxItems
        return {Feature.SCHEMA: {"output_config": {"format": {"type": "json_schema", "schema": accepted}}}}

    def body(self, prompt: Prompt, max_tokens: int, paused: list[Json]) -> Json:
        head = self._head(prompt)
        messages = Transcript([self.url, head], prompt).messages(paused)
        choice = {"tool_choice": {"type": "none"}} if "tools" in head and prompt.must_answer else {}
        return {**head, **choice, "max_tokens": max_tokens, "messages": messages, "stream": True}

    def turn(self, prompt: Prompt, streamed: Streamed) -> tuple[list[ToolCall], list[Json]]:
        uses = [block for block in streamed.blocks if block.fields["type"] == "tool_use"]
        written = ((use.fields.get("id") or "", use.fields.get("name") or "", _input_of(use)) for use in uses)
        calls = read_calls(prompt, written)
        next_use = map(tool_use, calls)
        content = []
        for block in streamed.blocks:
            match whole := block.whole():
                case {"type": "tool_use"}:
                    content.append(block.fields | next(next_use))
                case {"input": _}:
                    content.append(block.fields | {"input": read_arguments(_input_of(block)) or {}})
                case {"type": "text", "text": text} if not text.strip():
                    pass  # the API writes these, and refuses them
                case _:
                    content.append(whole)
        return calls, content

    def verbatim(self, prompt: Prompt, content: list[Json]) -> JsonValue:
        return Transcript([self.url, self._head(prompt)], prompt).verbatim(content)

    def _head(self, prompt: Prompt) -> Json:
        tools: list[Json] = [
            {"name": tool.name, "description": tool.description, "input_schema": tool.parameters}
            for tool in prompt.tools
        ]
        tools += [WEB_SEARCH] if prompt.search else []
        return {"model": self.model.model, "system": prompt.system} | ({"tools": tools} if tools else {})

    def take_in(self, data: str, streamed: Streamed) -> None:
        match event := json.loads(data):
            case {"delta": {"text": str(text)}}:
                streamed.pieces.append(text)
                _block_of(event, streamed).pieces["text"].append(text)
            case {"type": "content_block_delta", "delta": dict(delta)}:
                _extend(_block_of(event, streamed), delta)
            case {"content_block": {"type": str(kind)} as block}:
                streamed.begin(event.get("index"), block)
                if kind == "text":
                    streamed.pieces.append(block.get("text") or "")
            case {"type": "message_start", "message": {"usage": dict(counted)}}:
                streamed.usage = _updated(streamed.usage, counted)
            case {"type": "message_delta", "delta": dict(delta)}:
                streamed.usage = _updated(streamed.usage, event.get("usage") or {})
                if reason := delta.get("stop_reason"):
                    streamed.stop = STOPS.get(reason, Stop.FINISHED)
            case {"error": error} if error:
                raise trouble.of_event(data, self.model)


def _headers(model: Model) -> Json:
    """Only the config speaks: what the SDK took from the environment is struck out."""
    lines = os.environ.get("ANTHROPIC_CUSTOM_HEADERS", "").split("\n")
    ambient = [line.partition(":")[0].strip().lower() for line in lines if ":" in line]
    headers: Json = dict.fromkeys([*ambient, "authorization"], anthropic.omit)
    if model.api_key and model.base_url:  # many other endpoints read the key from this header alone
        headers["x-api-key"] = model.api_key.get_secret_value()
    return headers | headers_of(model)


def _block_of(event: Json, streamed: Streamed) -> Block:
    index = event.get("index")
    return streamed.block_at.get(index) or streamed.begin(index, {"type": "text"})


def _extend(block: Block, delta: Json) -> None:
    for key, piece in delta.items():
        if key == "citation":
            block.fields["citations"] = [*(block.fields.get("citations") or ()), piece]
        elif key != "type" and isinstance(piece, str):
            block.pieces[key].append(piece)


def _input_of(block: Block) -> str:
    return block.text("partial_json") or json.dumps(block.fields.get("input") or {})


def _updated(usage: Usage, counted: Json) -> Usage:
    """Counts are totals so far, and an event may leave any of them out."""
    for_an_hour = (counted.get("cache_creation") or {}).get(
        "ephemeral_1h_input_tokens"
    ) or usage.cache_write_hour
    written = counted.get("cache_creation_input_tokens")
    return Usage(
        input=counted.get("input_tokens") or usage.input,
        output=counted.get("output_tokens") or usage.output,
        cache_read=counted.get("cache_read_input_tokens") or usage.cache_read,
        cache_write=written - for_an_hour if written else usage.cache_write,
        cache_write_hour=for_an_hour,
        searches=(counted.get("server_tool_use") or {}).get("web_search_requests") or usage.searches,
    )
