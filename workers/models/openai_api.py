"""Any endpoint that speaks OpenAI's chat completions."""

import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import ClassVar

import httpx2
import openai

from config.settings import Model
from protocol.turn import Prompt
from workers.models import trouble
from workers.models.cost import Usage, size_of
from workers.models.provider import Heard, Json, Stop, headers_for

STOPS = {
    "length": Stop.CUT_OFF,
    "content_filter": Stop.REFUSED,
    "sensitive": Stop.REFUSED,
    "model_context_window_exceeded": Stop.CONTEXT_FULL,
    "error": Stop.BROKEN,
    "network_error": Stop.BROKEN,
    "insufficient_system_resource": Stop.BROKEN,
}


class Completions:
    default_url: ClassVar[str] = "https://api.openai.com/v1"

    def __init__(self, model: Model, url: str, http: httpx2.AsyncClient) -> None:
        self._model = model
        is_openai = httpx2.URL(url).host.endswith(("api.openai.com", ".openai.azure.com"))
        self._limit = "max_completion_tokens" if is_openai else "max_tokens"
        account = dict.fromkeys(("openai-organization", "openai-project"), openai.omit)
        self._headers = headers_for(model, "OPENAI_CUSTOM_HEADERS", openai.omit, account)
        self._client = openai.AsyncOpenAI(
            api_key="in-headers",  # with none, the SDK would search the environment
            base_url=url,
            http_client=http,
            timeout=http.timeout,
            max_retries=0,
        )

    def formats(self, schema: Json) -> list[Json]:
        strict = {"type": "json_schema", "json_schema": {"name": "answer", "strict": True, "schema": schema}}
        return [{"response_format": strict}, {"response_format": {"type": "json_object"}}, {}]

    def body(self, prompt: Prompt, max_tokens: int) -> Json:
        return {
            "model": self._model.model,
            self._limit: max_tokens,
            "messages": [
                {"role": "system", "content": prompt.system},
                {"role": "user", "content": prompt.user},
            ],
            "stream": True,
            "stream_options": self._model.extra_body.get("stream_options", {"include_usage": True}),
        }

    @asynccontextmanager
    async def open(self, body: Json) -> AsyncIterator[httpx2.Response]:
        try:
            stream = await self._client.post(
                "/chat/completions",
                body=body,
                options={"headers": self._headers},
                cast_to=object,
                stream=True,
                stream_cls=openai.AsyncStream[object],
            )
            async with stream:
                yield stream.response
        except openai.APIStatusError as error:
            raise trouble.of_response(error.response, self._model) from None
        except openai.APIConnectionError as error:
            raise trouble.of_connection(error.__cause__, self._model) from None

    def hear(self, data: str, heard: Heard) -> None:
        if data.strip() == "[DONE]":
            heard.stop = heard.stop or Stop.FINISHED
            return
        chunk = json.loads(data)
        if chunk.get("error"):
            raise trouble.of_event(data, self._model)
        if counted := chunk.get("usage"):
            prompt = counted.get("prompt_tokens") or 0
            # Some endpoints count reasoning in the total alone.
            output = max(counted.get("completion_tokens") or 0, (counted.get("total_tokens") or 0) - prompt)
            heard.usage = Usage(input=prompt, output=output)
        for choice in (chunk.get("choices") or [])[:1]:
            delta = choice.get("delta") or {}
            heard.pieces.append(_text_of(delta.get("content") or ""))
            heard.reasoning_bytes += size_of(delta.get("reasoning_content") or delta.get("reasoning") or "")
            if delta.get("refusal"):
                heard.stop = Stop.REFUSED
            if reason := choice.get("finish_reason"):
                heard.stop = heard.stop or STOPS.get(reason, Stop.FINISHED)


def _text_of(content: str | list[Json]) -> str:
    if isinstance(content, str):
        return content
    return "".join(part["text"] for part in content if part.get("type") == "text")
