"""Wires the rooms into the two kinds of process: the Router's, and a worker's."""

import asyncio
import signal
import threading
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import partial
from itertools import count
from typing import Any

import structlog

from config.live import Change, LiveConfig
from config.settings import Config
from store.errors import Outage
from store.inbox import Alert
from store.server import socket_url
from store.store import Store
from workers import models
from workers.worker import Worker

log = structlog.get_logger()

Service = Callable[[], Coroutine[Any, Any, None]]


def store_for(config: Config) -> Store:
    return Store(config.redis_url.get_secret_value() if config.redis_url else socket_url(config.data_dir))


def preload(config: Config) -> None:
    """What is loaded before a fork is held in memory once."""
    models.preload(config.models.values())


def run_router(live: LiveConfig) -> None:
    from router.service import Router  # aiogram takes seconds and 100 MB, which a worker is spared

    store = store_for(live.current)
    router, worker = (
        Router(store, lambda: live.current),
        Worker(live.current.router, store, lambda: live.current),
    )
    asyncio.run(_serve(live, store, [router.serve, worker.serve], partial(_tell_operators, store)))


def run_worker(live: LiveConfig, name: str) -> None:
    preload(live.current)
    store = store_for(live.current)
    asyncio.run(_serve(live, store, [Worker(name, store, lambda: live.current).serve], lambda _: None))


async def _serve(
    live: LiveConfig, store: Store, services: list[Service], on_change: Callable[[Change], None]
) -> None:
    async def run() -> None:
        await _reach(store)
        async with asyncio.TaskGroup() as tasks:
            for service in services:
                tasks.create_task(service())

    running, stop = asyncio.create_task(run()), threading.Event()

    def request_stop() -> None:
        if not stop.is_set():
            stop.set()
            running.cancel()

    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(number, request_stop)
    watching = asyncio.create_task(asyncio.to_thread(live.watch, stop, on_change))
    try:
        with suppress(asyncio.CancelledError):
            await running
    finally:
        stop.set()
        await watching


async def _reach(store: Store) -> None:
    """The processes start in any order."""
    for tries in count(1):
        try:
            await asyncio.to_thread(store.open)
            return
        except Outage as outage:
            if tries % 600 == 30:
                log.warning(
                    "redis.waiting", reason=str(outage), fix="start `passto redis`, or correct redis_url"
                )
            await asyncio.sleep(0.1)


def _tell_operators(store: Store, change: Change) -> None:
    with suppress(Outage):  # the log has it too
        if change.error:
            store.inbox.add([Alert(phrase="config_broken", values={"error": change.error})])
        elif change.needs_restart:
            store.inbox.add([Alert(phrase="needs_restart", values={"keys": ", ".join(change.needs_restart)})])
