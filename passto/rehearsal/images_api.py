"""A stand-in for OpenAI's /images/generations. `url` is `images.base_url`. A picture is one flat colour."""

from base64 import b64encode
from collections.abc import Awaitable, Callable
from io import BytesIO
from typing import Any
from zlib import crc32

from aiohttp import web
from PIL import Image

from passto.rehearsal.loopback import Loopback

_SIZES = ("1024x1024", "1024x1536", "1536x1024")


class ImagesApi(Loopback):
    key = "sk-stand-in-images-0123456789"

    def __init__(self) -> None:
        self.requests: list[dict[str, Any]] = []  # those that it bills
        self.links_to: str | None = None  # a host, where it gives links as DALL-E does
        self.meanwhile: Callable[[], Awaitable[object]] | None = None
        super().__init__(self._handle)

    async def _handle(self, request: web.Request) -> web.Response:
        if request.path == "/picture":
            return web.Response(body=_drawn(self.requests[-1]), content_type="image/png")
        if request.headers.get("Authorization") != f"Bearer {self.key}":
            return _refusal(401, "invalid_api_key", "Incorrect API key provided.")
        if request.path == "/models":
            return web.json_response({"object": "list", "data": []})
        if request.path != "/images/generations":
            raise web.HTTPNotFound
        body = {"size": _SIZES[0]} | await request.json()
        if "response_format" in body and not self.links_to:
            return _refusal(400, "unknown_parameter", "Unknown parameter: 'response_format'.")
        if body["size"] not in _SIZES:
            return _refusal(400, "invalid_value", f"Supported values are: {', '.join(_SIZES)}.")
        self.requests.append(body)
        if self.meanwhile:
            await self.meanwhile()
        if self.links_to:
            return web.json_response({"data": [{"url": f"{self.links_to}/picture"}]})
        return web.json_response({"data": [{"b64_json": b64encode(_drawn(body)).decode()}]})


def _drawn(body: dict[str, Any]) -> bytes:
    width, height = map(int, body["size"].split("x"))
    Image.new("RGB", (width, height), crc32(body["prompt"].encode()) % 2**24).save(file := BytesIO(), "PNG")
    return file.getvalue()


def _refusal(status: int, code: str, message: str) -> web.Response:
    return web.json_response({"error": {"message": message, "code": code}}, status=status)
