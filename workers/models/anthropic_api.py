"""Claude, and any endpoint that speaks Anthropic's Messages API."""

import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import ClassVar

import anthropic
import httpx2

from config.settings import Model
from protocol.turn import Prompt
from workers.models import trouble
from workers.models.cost import Usage, size_of
from workers.models.provider import Heard, Json, Stop, headers_for

STOPS = {
    "max_tokens": Stop.CUT_OFF,
    "refusal": Stop.REFUSED,
    "model_context_window_exceeded": Stop.CONTEXT_FULL,
    "schema_enforcement_failed": Stop.DISCARDED,
}


class Messages:
    default_url: ClassVar[str] = "https://api.anthropic.com"

    def __init__(self, model: Model, url: str, http: httpx2.AsyncClient) -> None:
        self._model = model
        # Many other endpoints read the key from this header alone.
        key = {"x-api-key": model.api_key.get_secret_value()} if model.api_key and model.base_url else {}
        self._headers = headers_for(model, "ANTHROPIC_CUSTOM_HEADERS", anthropic.omit, key)
        self._client = anthropic.AsyncAnthropic(
            api_key="in-headers",  # with none, the SDK would search the environment and the disk
            base_url=url.rstrip("/").removesuffix("/v1"),
            http_client=http,
            timeout=http.timeout,
            max_retries=0,
            open_telemetry=False,
        )

    def formats(self, schema: Json) -> list[Json]:
        accepted = anthropic.transform_schema(schema)  # the API refuses bounds such as maxItems
        return [{"output_config": {"format": {"type": "json_schema", "schema": accepted}}}, {}]

    def body(self, prompt: Prompt, max_tokens: int) -> Json:
        return {
            "model": self._model.model,
            "max_tokens": max_tokens,
            "system": prompt.system,
            "messages": [{"role": "user", "content": prompt.user}],
            "stream": True,
        }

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
            raise trouble.of_response(error.response, self._model) from None
        except anthropic.APIConnectionError as error:
            raise trouble.of_connection(error.__cause__, self._model) from None

    def hear(self, data: str, heard: Heard) -> None:
        match event := json.loads(data):
            case {"delta": {"text": str(text)}} | {"content_block": {"type": "text", "text": str(text)}}:
                heard.pieces.append(text)
            case {"delta": {"thinking": str(text)}}:
                heard.reasoning_bytes += size_of(text)
            case {"type": "message_start", "message": {"usage": dict(counted)}}:
                heard.usage = _updated(heard.usage, counted)
            case {"type": "message_delta", "delta": dict(delta)}:
                heard.usage = _updated(heard.usage, event.get("usage") or {})
                if reason := delta.get("stop_reason"):
                    heard.stop = STOPS.get(reason, Stop.FINISHED)
            case {"error": error} if error:
                raise trouble.of_event(data, self._model)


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
    )
