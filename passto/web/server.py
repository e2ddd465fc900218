"""The HTTP server, in the Router's process. It answers while Redis is down, which is when it is needed."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from urllib.parse import urlsplit

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from config.runtime.settings import Config
from passto.obstacle import Obstacle
from passto.web.console import Console
from passto.web.probes import Probes
from store.store import Store


def application(store: Store, config: Callable[[], Config]) -> web.Application:
    app, probes = web.Application(), Probes(store, config)

    async def healthz(_: web.Request) -> web.Response:
        problems = await asyncio.to_thread(probes.problems)
        return web.json_response({"ok": not problems, "problems": problems}, status=503 if problems else 200)

    async def metrics(_: web.Request) -> web.Response:
        body = await asyncio.to_thread(generate_latest, probes)
        return web.Response(body=body, headers={"Content-Type": CONTENT_TYPE_LATEST})

    public = app.add_routes([web.get("/healthz", healthz), web.get("/metrics", metrics)])
    Console(store, config).mount(app, sparing=public)
    return app


@asynccontextmanager
async def serving(app: web.Application, listen: str) -> AsyncIterator[None]:
    address, runner = urlsplit(f"//{listen}"), web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, address.hostname, address.port).start()
        except OSError as error:
            raise Obstacle(f"Cannot listen on {listen}: {error.strerror}. Change http.listen.") from None
        yield
    finally:
        await runner.cleanup()
