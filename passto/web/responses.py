"""Turns what a view gives into HTTP."""

import re
import time
from collections.abc import Mapping
from functools import cache
from hashlib import sha256
from importlib.resources import files
from urllib.parse import quote

import jinja2
from aiohttp import web

from config.wording import words_in
from passto.web.look import Download, Look, Page, Problem, present
from protocol.team import Language
from protocol.wording import clock_time, money

LANGUAGE_COOKIE = "passto_language"

_TYPES = {"css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
_TURN = 0.0005  # seconds of rendering before other threads get the interpreter


def language_of(request: web.Request) -> Language:
    accepted = re.findall(r"(?:^|,)\s*([a-z]+)", request.headers.get("Accept-Language", "").lower())
    wishes = (request.query.get("lang"), request.cookies.get(LANGUAGE_COOKIE), *accepted)
    return next((language for wish in wishes for language in Language if language == wish), Language.EN)


def respond(look: Look, answer: Page | Download) -> web.Response:
    if isinstance(answer, Page):
        return _html(answer.template, {"look": look, "say": look.say, "words": look.words, **answer.values})
    name = quote(answer.name.rpartition("/")[2], safe="")
    return web.Response(
        body=answer.content,
        content_type="application/octet-stream",
        headers={"Content-Disposition": f"attachment; filename=\"{name}\"; filename*=UTF-8''{name}"},
    )


def notice(request: web.Request, problem: Problem) -> web.Response:
    language = language_of(request)
    return _html(
        "notice", {"language": language, "words": words_in(language), "problem": problem}, problem.status
    )


async def static(request: web.Request) -> web.Response:
    name = request.match_info["name"]
    return web.Response(
        body=present(_static_files().get(name)),
        content_type=_TYPES[name.rpartition(".")[2]],
        headers={"Cache-Control": "private, max-age=86400"},
    )


def _html(template: str, values: Mapping[str, object], status: int = 200) -> web.Response:
    parts, began = [], time.monotonic()
    for part in _templates().get_template(f"{template}.html").generate(values):
        parts.append(part)
        # Left alone, Python lets the engine wait 5 ms for the interpreter after each of its reads.
        if time.monotonic() - began > _TURN:
            time.sleep(_TURN)
            began = time.monotonic()
    body = "".join(parts).encode(errors="replace")
    return web.Response(body=body, status=status, content_type="text/html", charset="utf-8")


@cache
def _static_files() -> dict[str, bytes]:
    return {file.name: file.read_bytes() for file in (files("passto.web") / "static").iterdir()}


@cache
def _static_url(name: str) -> str:
    return f"/static/{name}?{sha256(_static_files()[name]).hexdigest()[:8]}"


@cache
def _templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("passto.web"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals.update(static=_static_url, clock_time=clock_time, money=money)
    return environment
