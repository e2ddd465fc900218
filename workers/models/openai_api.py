"""What OpenAI's two APIs share: one POST, and the way they count tokens and take pictures."""

from base64 import b64encode
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from typing import ClassVar

import httpx2
from pydantic import JsonValue

from config.runtime.settings import Model
from protocol.turn import Image, Prompt
from workers.models import trouble
from workers.models.cost import Usage
from workers.models.features import Feature
from workers.models.provider import Json, Provider, headers_of
from workers.models.tool_calls import stored


class OpenAi(Provider):
    lacks: ClassVar[Mapping[Feature, str]] = {Feature.SEARCH: "provider openai has none"}
    path: ClassVar[str]
    maker: str  # marks the stored turns that this model can take back

    def __init__(self, model: Model, http: httpx2.AsyncClient) -> None:
        super().__init__(model, http)
        root = httpx2.URL(self.url)
        self._target = root.copy_with(path=root.path.rstrip("/") + self.path)
        self._headers = {"user-agent": "passto"} | headers_of(model)

    @asynccontextmanager
    async def open(self, body: Json) -> AsyncIterator[httpx2.Response]:
        try:
            async with self._http.stream("POST", self._target, json=body, headers=self._headers) as response:
                if not response.is_success:
                    await response.aread()
                    raise trouble.of_response(response, self.model)
                yield response
        except (httpx2.RequestError, OSError) as error:
            raise trouble.of_connection(error, self.model) from None

    def verbatim(self, prompt: Prompt, content: list[Json]) -> JsonValue:
        return {"maker": self.maker, "turns": stored(content)}


def usage_in(counted: Json, input_key: str, output_key: str) -> Usage:
    prompt, details = counted.get(input_key) or 0, counted.get(f"{input_key}_details") or {}
    read = min(details.get("cached_tokens") or 0, prompt)
    written = min(details.get("cache_write_tokens") or 0, prompt - read)
    # Some endpoints count reasoning in the total alone.
    output = max(counted.get(output_key) or 0, (counted.get("total_tokens") or 0) - prompt)
    return Usage(input=prompt - read - written, output=output, cache_read=read, cache_write=written)


def data_url(image: Image) -> str:
    return f"data:{image.media_type};base64,{b64encode(image.content).decode()}"
