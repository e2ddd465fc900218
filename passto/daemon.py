"""Wires the rooms into the two kinds of process: the Router's, and a worker's."""

import asyncio
import signal
import threading
from collections.abc import Callable, Coroutine
from contextlib import AsyncExitStack, suppress
from importlib import import_module
from itertools import count
from typing import Any

import structlog

from config.loading.live import Change, LiveConfig
from config.runtime.settings import Config
from config.runtime.trust import trust
from config.runtime.wording import languages, words_in
from passto.handover import Handover
from passto.lasting import lasting, without
from passto.restarts import Restarts
from passto.stores import url_of
from router.service import Router
from store.errors import Outage
from store.store import Store
from workers import models
from workers.worker import Worker

log = structlog.get_logger()

Service = Callable[[], Coroutine[Any, Any, None]]


def preload(config: Config) -> None:
    """What is loaded before a fork is held in memory once, and a process that died need not load it again."""
    with lasting():
        with without("aiohttp"):  # Anthropic's SDK offers it as a second transport
            models.preload(config.models.values())
        trust()
        import_module("httpcore")
        if config.http:
            import_module("passto.web.server")
        for language in languages():
            words_in(language)


def run_router(live: LiveConfig, handover: Handover | None = None) -> None:
    preload(live.current)
    store, config = Store(url_of(live.current)), lambda: live.current
    restarts = Restarts(live, store, handover)

    async def serve() -> None:
        async with AsyncExitStack() as stack:
            if http := live.current.http:
                from passto.web.server import application, serving

                await stack.enter_async_context(serving(application(store, config), http.listen))
            await restarts.prove()
            worker = Worker(live.current.router, store, config)
            router = Router(store, config, handover.router_name if handover else None)
            await _together(store, router.serve, worker.serve, restarts.serve)

    asyncio.run(_until_stopped(serve(), live, restarts.on_change))


def run_worker(live: LiveConfig, name: str) -> None:
    preload(live.current)
    store = Store(url_of(live.current))
    worker = Worker(name, store, lambda: live.current)
    asyncio.run(_until_stopped(_together(store, worker.serve), live, lambda _: None))


async def _together(store: Store, *services: Service) -> None:
    await _reach(store)
    async with asyncio.TaskGroup() as tasks:
        for service in services:
            tasks.create_task(service())


async def _until_stopped(
    work: Coroutine[Any, Any, None], live: LiveConfig, on_change: Callable[[Change], None]
) -> None:
    running, stop = asyncio.create_task(work), threading.Event()

    def request_stop() -> None:
        if not stop.is_set():
            stop.set()
            running.cancel()

    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(number, request_stop)
    watching = threading.Thread(target=live.watch, args=(stop, on_change))
    watching.start()
    try:
        with suppress(asyncio.CancelledError):
            await running
    finally:
        stop.set()
        await asyncio.to_thread(watching.join)


async def _reach(store: Store) -> None:
    """The processes start in any order."""
    for tries in count(1):
        try:
            await asyncio.to_thread(store.take_over)
            return
        except Outage as outage:
            if tries % 600 == 30:
                log.warning(
                    "redis.waiting", reason=str(outage), fix="start `passto redis`, or correct redis_url"
                )
            await asyncio.sleep(0.1)
