"""What the console and the demo's chat page ask of a browser, and how they answer it."""

import re
from collections.abc import AsyncIterator, Collection
from typing import IO
from urllib.parse import quote

import jinja2
from aiohttp import web

from config.runtime.wording import languages
from protocol.team import ENGLISH, Language


def headers(style: str = "'self'") -> dict[str, str]:
    """For every answer. `style` is where its styles may come from."""
    return {
        "Content-Security-Policy": (
            f"default-src 'none'; script-src 'self'; style-src {style}; img-src 'self'; connect-src 'self'; "
            "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
        ),
        "Cache-Control": "no-store",
        "Cross-Origin-Opener-Policy": "same-origin",
        "Cross-Origin-Resource-Policy": "same-origin",
        "Referrer-Policy": "same-origin",  # an address may hold a secret
        "X-Content-Type-Options": "nosniff",
    }


def cookie_name(request: web.Request, purpose: str) -> str:
    """With the port in it, since a browser keeps one set of cookies for all the ports of a host."""
    port = re.search(r":([0-9]{1,5})$", request.host)
    return f"passto_{purpose}_{port[1]}" if port else f"passto_{purpose}"


def language_of(request: web.Request, among: Collection[Language] = ()) -> Language:
    accepted = re.findall(r"(?:^|,)\s*([a-z]+)", request.headers.get("Accept-Language", "").lower())
    wishes = (request.query.get("lang"), request.cookies.get(cookie_name(request, "language")), *accepted)
    return next((wish for wish in wishes if wish and wish in (among or languages())), ENGLISH)


def download(path: str, content: bytes | IO[bytes] | AsyncIterator[bytes]) -> web.Response:
    name = quote(path.rpartition("/")[2], safe="", errors="replace")
    return web.Response(
        body=content,
        content_type="application/octet-stream",
        headers={"Content-Disposition": f"attachment; filename=\"{name}\"; filename*=UTF-8''{name}"},
    )


def templates_of(package: str) -> jinja2.Environment:
    return jinja2.Environment(
        loader=jinja2.PackageLoader(package),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
