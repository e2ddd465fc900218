"""The chat page's door. It is on loopback, and closed to the other pages in the same browser."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from aiohttp import web

from passto.demo.page.routes import Routes
from passto.demo.stage import Stage
from passto.rehearsal.loopback import Loopback
from passto.web.browser import headers


@contextmanager
def chat_page(stage: Stage) -> Iterator[str]:
    """Gives its link. The secret is in the path, as a cookie would also go to every other local port."""
    routes, secret = Routes(stage), secrets.token_urlsafe(24)

    async def serve(request: web.Request) -> web.Response:
        given, slash, path = request.path[1:].partition("/")
        if not (_is_ours(request, server.url) and secrets.compare_digest(ascii(given), ascii(secret))):
            response = web.Response(status=403, text="Open the link that passto demo --web printed.")
        elif not slash:
            response = web.Response(status=303, headers={"Location": f"/{secret}/"})
        else:
            response = await routes.answer(request, path)
        response.headers.update(headers())
        return response

    with Loopback(serve) as server:
        yield f"{server.url}/{secret}/"


def _is_ours(request: web.Request, url: str) -> bool:
    """Another site's name may resolve to loopback, and another site's page may post here."""
    origin = f"http://{request.headers.get('Host')}"
    sender = request.headers.get("Origin", origin if request.method == "GET" else None)
    return origin == sender and origin in (url, url.replace("127.0.0.1", "localhost"))
