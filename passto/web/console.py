"""The console's routes, and the guard before them."""

import asyncio
import sys
from collections.abc import Awaitable, Callable, Collection, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from aiohttp import web
from aiohttp.typedefs import Handler

from config.runtime.settings import Config
from passto.web.browser import cookie_name, headers, language_of
from passto.web.links import SIGN_IN
from passto.web.look import Look, Page, Problem
from passto.web.pages import decisions, now, policy, records, schedules, spend, task, tasks
from passto.web.responses import notice, respond, static
from protocol.units import DAY
from store.errors import Outage
from store.sessions import SESSION_LIFE
from store.store import Store

T = TypeVar("T")
View = Callable[[Look], Page | web.Response]

_TASK, _GROUP = r"{task:T[0-9]{1,15}}", r"{group:-?[0-9]{1,20}}"
VIEWS: Mapping[str, View] = {
    "/": now.show,
    "/tasks": tasks.show,
    f"/tasks/{_TASK}": task.show,
    f"/tasks/{_TASK}/file": task.file,
    f"/tasks/{_TASK}/posted/{{entry:[0-9]{{1,9}}}}": task.posted,
    f"/groups/{_GROUP}/{_TASK}/minutes": records.minutes,
    f"/groups/{_GROUP}/{_TASK}/version": records.version,
    "/decisions": decisions.show,
    f"/groups/{_GROUP}/{{decision:D[0-9]+}}": decisions.one,
    "/schedules": schedules.show,
    "/spend": spend.show,
    "/policy": policy.show,
}

_TURN = 0.0002  # seconds that another thread waits for the interpreter while a page is made


class Console:
    def __init__(self, store: Store, config: Callable[[], Config]) -> None:
        self._store, self._config = store, config
        # However many browse, they take one thread, and none of those that the bots' work runs on.
        self._thread = ThreadPoolExecutor(1, "console")

    def mount(self, app: web.Application, sparing: Collection[web.AbstractRoute]) -> None:
        """From here on, every other path of `app` needs a session, whether or not it has a route."""
        door = app.router.add_get(SIGN_IN, self._sign_in, allow_head=False)
        public = {route.resource for route in sparing}
        app.router.add_post("/sign-out", self._sign_out)
        app.router.add_get("/static/{name}", static)
        app.add_routes(web.get(path, partial(self._show, view)) for path, view in VIEWS.items())

        @web.middleware
        async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
            route = request.match_info.route
            if route.resource in public:
                return await handler(request)
            try:
                if route is not door:
                    await self._check_session(request)
                return await handler(request)
            except Problem as problem:
                return await self._aside(notice, request, problem)
            except web.HTTPNotFound:
                return await self._aside(notice, request, Problem(404, "missing"))
            except Outage:
                return await self._aside(notice, request, Problem(503, "outage"))

        app.middlewares.append(guard)
        app.on_response_prepare.append(_protect)
        app.on_cleanup.append(self._close)

    async def _check_session(self, request: web.Request) -> None:
        session = request.cookies.get(cookie_name(request, "session"))
        is_open = await self._aside(self._store.sessions.is_open, session) if session else False
        if not is_open:
            raise Problem(401, "signed_out")

    async def _sign_in(self, request: web.Request) -> web.Response:
        link = request.query.get("key")
        if not (session := link and await self._aside(self._store.sessions.begin, link)):
            raise Problem(401, "stale_link")
        response = _to_start()
        # Strict would withhold the cookie from this very redirect, where the link was on another site.
        response.set_cookie(
            cookie_name(request, "session"),
            session,
            max_age=round(SESSION_LIFE),
            httponly=True,
            samesite="Lax",
            secure=request.headers.get("X-Forwarded-Proto") == "https",
        )
        return _keeping_language(request, response)

    async def _sign_out(self, request: web.Request) -> web.Response:
        cookie = cookie_name(request, "session")
        await self._aside(self._store.sessions.end, request.cookies[cookie])
        response = _to_start()
        response.del_cookie(cookie)
        return response

    async def _show(self, view: View, request: web.Request) -> web.Response:
        language = language_of(request)

        def answer() -> web.Response:
            store, config = self._store, self._config()
            look = Look(store, config, language, store.now(), request.rel_url, request.match_info)
            return respond(look, view(look))

        return _keeping_language(request, await self._aside(answer))

    def _aside(self, work: Callable[..., T], *arguments: object) -> Awaitable[T]:
        return asyncio.get_running_loop().run_in_executor(self._thread, _giving_way, work, *arguments)

    async def _close(self, _: web.Application) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)


def _giving_way(work: Callable[..., T], *arguments: object) -> T:
    """Left alone, Python would have the engine wait 5 ms for this thread after each of its reads."""
    usual = sys.getswitchinterval()
    sys.setswitchinterval(_TURN)
    try:
        return work(*arguments)
    finally:
        sys.setswitchinterval(usual)


def _keeping_language(request: web.Request, response: web.Response) -> web.Response:
    """Now refreshes itself in its own language, which is no choice for the other tabs."""
    if "lang" in request.query and "refresh" not in request.query:
        name, language = cookie_name(request, "language"), language_of(request)
        response.set_cookie(name, language, max_age=365 * DAY, httponly=True, samesite="Lax")
    return response


def _to_start() -> web.Response:
    return web.Response(status=303, headers={"Location": "/"})


async def _protect(_: web.Request, response: web.StreamResponse) -> None:
    for name, value in headers().items():
        response.headers.setdefault(name, value)
