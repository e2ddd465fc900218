"""Gives each way that a call can fail its cause, and a line that is safe to show in a chat."""

import json
import re
import ssl
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

import httpx2

from config.runtime.settings import Model
from protocol.failure import Cause
from workers.models.features import Feature
from workers.models.reading import storable

MESSAGE_LENGTH = 160
_INVALID = (400, 422)

# Providers differ in the status that they give these, so their words decide.
_ABOUT_KEY = re.compile(r"api[ _-]?key.{0,20}(valid|expired)|(invalid|incorrect).{0,3}api[ _-]?key", re.I)
_ABOUT_REGION = re.compile(
    r"request not allowed|unsupported.country|location is not supported|in your (region|country)", re.I
)
_ABOUT_CREDIT = re.compile(r"credit balance|insufficient[ _](quota|balance)|余额不足", re.I)
_ABOUT_CONTEXT = re.compile(
    r"context[ _](length|size|window|limit)|(prompt|input) (is )?too long|input token count|prompt exceeds",
    re.I,
)
_ABOUT_CONTENT = re.compile(r"content[ _](filter|policy|management|exists risk)|sensitive content", re.I)
_ABOUT_FORMAT = re.compile(
    r"schema|response.?format|output.?(config|format)|structured|json.?(mode|object)", re.I
)
_LACKS = re.compile(
    r"(not|n't) (currently |yet )?support|(is|are) unsupported|unsupported (param|content|field|value)"
    r"|unknown (variant|field|param)|unrecognized|not (allowed|permitted|enabled|a multimodal)|requires --"
    r"|only support|no endpoints found|不支持",
    re.I,
)
# A fault in one tool or one picture says nothing about the endpoint.
_ABOUT_ONE = re.compile(
    r"tools[.\[]\d|schema for function|image (format|size|exceeds)|process image|media.type|animated", re.I
)
_NAMES = {
    Feature.IMAGES: re.compile(r"image|vision|multi.?modal|图片", re.I),
    Feature.TOOL_CHOICE: re.compile(r"tool.choice", re.I),
    Feature.TOOLS: re.compile(r"tool|function|工具", re.I),
}
_FIELDS = {
    Feature.CHAT: re.compile(r"/responses|responses (api|endpoint)", re.I),
    Feature.CACHE: re.compile(r"cache_control"),
    Feature.REASONING: re.compile(r"encrypted.content", re.I),
    Feature.ROOM: re.compile(r"max_\w*tokens", re.I),
    Feature.SEARCH: re.compile(r"web.?search", re.I),
    Feature.SCHEMA_WITH_TOOLS: re.compile(r"(grammar|mime type).{0,40}tools|function calling with", re.I),
}
_KEY_LIKE = re.compile(r"\S*\*{3}\S*|\b(sk-|AIza)\S+")


@dataclass(eq=False)
class Trouble(Exception):
    cause: Cause
    detail: str
    retry_after: float | None = None
    about: tuple[Feature, ...] = ()  # what its words say that the endpoint refused, likeliest first
    is_invalid: bool = False  # something in the request is at fault
    is_about_one: bool = False  # one tool or one picture

    @property
    def label(self) -> str:
        """The detail without the provider's words, which may quote the prompt."""
        return self.detail.partition(": ")[0] + (", for a fault in one of them" if self.is_about_one else "")


def of_response(response: httpx2.Response, model: Model) -> Trouble:
    return _of_status(response.status_code, response.text, model, _retry_after(response.headers))


def of_event(data: str, model: Model) -> Trouble:
    match json.loads(data):
        case {"error": {"code": int(status)}} if 400 <= status < 600:  # a gateway passes on what it was told
            return _of_status(status, data, model)
    detail = _line("error in the stream", _message_in(data), model)
    if _ABOUT_CREDIT.search(data):
        return Trouble(Cause.MODEL_KEY, detail)
    return Trouble(Cause.CONTEXT_TOO_LONG if _ABOUT_CONTEXT.search(data) else Cause.MODEL_UNAVAILABLE, detail)


def _of_status(status: int, text: str, model: Model, retry_after: float | None = None) -> Trouble:
    label = f"HTTP {status}"
    if status == 451 or (status in (400, 403) and _ABOUT_REGION.search(text)):
        return Trouble(Cause.MODEL_REGION, label)
    # Texts about a key echo a part of it, so none of them is shown.
    if status in (401, 403) or (status == 400 and _ABOUT_KEY.search(text)):
        return Trouble(Cause.MODEL_KEY, label)
    message = _message_in(text)
    detail = _line(label, message, model)
    if status == 402 or _ABOUT_CREDIT.search(text):
        return Trouble(Cause.MODEL_KEY, detail)
    if status == 413 or (status != 429 and _ABOUT_CONTEXT.search(text)):
        return Trouble(Cause.CONTEXT_TOO_LONG, detail, about=(Feature.ROOM,))  # the answer's room counts too
    is_about_one = bool(_ABOUT_ONE.search(message))
    about = () if is_about_one else tuple(_suspects(status, text, message or text))
    if status in (408, 409, 429) or status >= 500:
        return Trouble(Cause.MODEL_UNAVAILABLE, detail, retry_after, about)
    if _ABOUT_CONTENT.search(text):
        return Trouble(Cause.MODEL_REFUSED, detail)
    return Trouble(
        Cause.MODEL_REJECTED, detail, about=about, is_invalid=status in _INVALID, is_about_one=is_about_one
    )


def _suspects(status: int, text: str, message: str) -> Iterator[Feature]:
    # llama.cpp says 500 for what it lacks, and OpenRouter 404.
    if status not in (*_INVALID, 404, 500, 501):
        return
    yield from (feature for feature, field in _FIELDS.items() if field.search(message))
    if status in _INVALID and _ABOUT_FORMAT.search(text):
        yield from (Feature.SCHEMA_WITH_TOOLS, Feature.SCHEMA, Feature.JSON_MODE)
    if _LACKS.search(message):
        yield from (feature for feature, name in _NAMES.items() if name.search(message))


def of_connection(error: BaseException | None, model: Model) -> Trouble:
    """In our own words: the HTTP client's may quote a header or a proxy's password."""
    match error:
        case httpx2.ReadTimeout() | httpx2.WriteTimeout() | httpx2.PoolTimeout():
            detail = f"silent for {model.timeout:g} s"
        case httpx2.ProxyError():
            detail = "the proxy refused the connection"
        case httpx2.SSEError():
            detail = "the reply is not an event stream: check base_url"
        case httpx2.ConnectError() if _caused_by_certificate(error):
            detail = "the TLS certificate is not trusted"
        case httpx2.ConnectError() | httpx2.ConnectTimeout():
            detail = "cannot connect"
        case _:
            detail = "the connection was lost"
    return Trouble(Cause.MODEL_UNAVAILABLE, detail)


def _caused_by_certificate(error: BaseException | None) -> bool:
    while error and not isinstance(error, ssl.SSLCertVerificationError):
        error = error.__cause__ or error.__context__
    return error is not None


def _message_in(body: str) -> str:
    try:
        found = json.loads(body)
    except ValueError:
        return "" if body.lstrip().startswith("<") else body
    match found[0] if isinstance(found, list) and found else found:
        case {"error": {"metadata": {"raw": str(raw)}}} if inner := _message_in(raw):
            return inner  # OpenRouter's own message says only that its provider failed
        case {"error": {"message": str(text)} | str(text)} | {"message": str(text)} | {"detail": str(text)}:
            return text
    return ""


def _line(label: str, message: str, model: Model) -> str:
    for secret in filter(None, (model.api_key, model.proxy, *model.headers.values())):
        # The last word, so that the value "Bearer KEY" hides a bare KEY too.
        for word in secret.get_secret_value().split()[-1:]:
            message = re.sub(rf"(?<!\w){re.escape(word)}(?!\w)", "***", message)
    message = " ".join(storable(message).split())
    if len(message) > MESSAGE_LENGTH:
        message = message[:MESSAGE_LENGTH] + "…"
    return f"{label}: {_KEY_LIKE.sub('***', message)}" if message else label


def _retry_after(headers: httpx2.Headers) -> float | None:
    value = headers.get("retry-after", "")
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?", value):
        return float(value)
    try:
        return max(0.0, (parsedate_to_datetime(value) - datetime.now(UTC)).total_seconds())
    except (ValueError, TypeError):
        return None
