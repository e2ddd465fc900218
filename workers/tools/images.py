"""The generate_image tool, through OpenAI's /images/generations or an endpoint like it."""

import asyncio
from base64 import b64decode
from io import BytesIO
from pathlib import PurePosixPath

from PIL import Image
from pydantic import AliasChoices, AliasPath, BaseModel, Field
from yarl import URL

from config.runtime.settings import Config, Fetch, Images
from config.shipped import shipped
from protocol.tools import ToolResult
from workers.tools.context import Context, ToolError
from workers.tools.fetch import download
from workers.tools.files import savable, save
from workers.tools.paths import LARGEST_FILE
from workers.tools.service import Service

_FORMATS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".webp": "WEBP"}
_FIXES = shipped("tools/fixes.yaml")["images"]


class _Generated(BaseModel):
    encoded: str | None = Field(default=None, validation_alias=AliasPath("data", 0, "b64_json"))
    url: str | None = Field(
        default=None,
        validation_alias=AliasChoices(AliasPath("data", 0, "url"), AliasPath("images", 0, "url")),
    )


async def generate_image(context: Context, /, prompt: str, save_as: str, size: str = "") -> ToolResult:
    settings, path = context.config.images, savable(context, save_as)
    assert settings
    kind = _FORMATS.get(PurePosixPath(path).suffix.lower())
    if not prompt.strip() or not kind:
        raise ToolError("Give a prompt, and a save_as that ends in .png, .jpg or .webp.")
    body = {
        "model": settings.model,
        "prompt": prompt,
        **settings.extra_body,
        **({"size": size} if size else {}),
    }
    service = service_of(context.config, settings)
    try:
        # In this order a picture that comes too late is paid for, as the service goes on with it.
        async with asyncio.timeout(settings.timeout), context.purse.paying(settings.price):
            made = await service.ask("POST", "/images/generations", _Generated, json=body)
    except TimeoutError:
        raise ToolError(f"The picture did not come within {settings.timeout:g} seconds.") from None
    try:
        content = await _content(made, settings, context.config.fetch)
        content, (width, height) = await asyncio.to_thread(_in_format, content, kind)
    except (OSError, ValueError, Image.DecompressionBombError):
        raise ToolError("The images service answered with no picture that can be read.") from None
    saved = await save(context, path, content)
    left = context.purse.budget.dollars - settings.price
    cost = f" It cost ${settings.price:g}, and the task has ${left:.2f} left." if settings.price else ""
    return saved.but(text=f"{saved.text} It has {width}x{height} pixels.{cost}")


def service_of(config: Config, settings: Images) -> Service:
    headers = {"Authorization": f"Bearer {settings.api_key.get_secret_value()}"} if settings.api_key else {}
    return Service(config, "images", settings.base_url, headers, _FIXES)


async def _content(made: _Generated, settings: Images, fetch: Fetch) -> bytes:
    """Some models give a link. It is fetched as any page is, but may lead to the service itself."""
    if made.url and not made.encoded and not made.url.startswith("data:"):
        allow = (*fetch.allow, URL(settings.base_url).raw_host)
        page = await download(made.url, fetch.model_copy(update={"allow": allow, "size": LARGEST_FILE}))
        return page.content
    return b64decode((made.encoded or made.url or "").rpartition(",")[2])


def _in_format(content: bytes, kind: str) -> tuple[bytes, tuple[int, int]]:
    """The service picks the format, and programs such as ffmpeg go by a file's name."""
    with Image.open(BytesIO(content), formats=list(_FORMATS.values())) as picture:
        picture.load()
        if picture.format != kind:
            picture.convert("RGB" if kind == "JPEG" else "RGBA").save(file := BytesIO(), kind, quality=92)
            content = file.getvalue()
        return content, picture.size
