"""Turns what a view gives into HTTP."""

from base64 import b64encode
from collections.abc import Mapping
from functools import cache
from hashlib import sha256
from importlib.resources import files

import jinja2
from aiohttp import web

from config.runtime.wording import languages, words_in
from passto.web.browser import headers, language_of, templates_of
from passto.web.look import Look, Page, Problem, present
from protocol.ledger import pages as ledger_pages
from protocol.wording import clock_time, money

_TYPES = {"css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}


def respond(look: Look, answer: Page | web.Response) -> web.Response:
    if isinstance(answer, web.Response):
        return answer
    return _html(answer.template, {"look": look, "say": look.say, "words": look.words, **answer.values})


def notice(request: web.Request, problem: Problem) -> web.Response:
    """It brings its styles along, since without a session the stylesheets are refused too."""
    language = language_of(request)
    style = "".join(_static_files()[name].decode() for name in ("base.css", "notice.css"))
    values = {"language": language, "words": words_in(language), "problem": problem, "style": style}
    response = _html("notice", values, problem.status)
    response.headers.update(headers(style=f"'sha256-{b64encode(sha256(style.encode()).digest()).decode()}'"))
    return response


async def static(request: web.Request) -> web.Response:
    name = request.match_info["name"]
    return web.Response(
        body=present(_static_files().get(name)),
        content_type=_TYPES[name.rpartition(".")[2]],
        headers={"Cache-Control": "private, max-age=86400"},
    )


def _html(template: str, values: Mapping[str, object], status: int = 200) -> web.Response:
    body = _templates().get_template(f"{template}.html").render(values).encode(errors="replace")
    return web.Response(body=body, status=status, content_type="text/html", charset="utf-8")


@cache
def _static_files() -> dict[str, bytes]:
    return {file.name: file.read_bytes() for file in (files("passto.web") / "static").iterdir()}


@cache
def _static_url(name: str) -> str:
    return f"/static/{name}?{sha256(_static_files()[name]).hexdigest()[:8]}"


@cache
def _templates() -> jinja2.Environment:
    environment = templates_of("passto.web")
    environment.globals.update(
        languages=languages(),
        static=_static_url,
        clock_time=clock_time,
        money=money,
        ledger_pages=ledger_pages,
    )
    return environment
