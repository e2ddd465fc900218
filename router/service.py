"""The Router's life: it waits for its turn on duty, then hears every account and runs the engine."""

import asyncio
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from uuid import uuid4

import structlog

from config.runtime.settings import Config
from router.engine import Engine
from router.features import MENU
from router.intake.polling import Intake
from store.errors import Outage
from store.presence import DUTY
from store.store import Store

log = structlog.get_logger()

_INTRODUCTIONS = 3  # seconds that a sick account may hold the others up


class Router:
    def __init__(self, store: Store, config: Callable[[], Config], name: str | None = None) -> None:
        """Under the `name` of a Router that is known to be dead, it takes over that one's lease at once."""
        self._store, self._config = store, config
        self._name = name or uuid4().hex
        self._threads = ThreadPoolExecutor(2)  # the engine's and the lease's, which nothing else can hold up

    async def serve(self) -> None:
        """Until cancelled."""
        on_duty, stop = threading.Event(), threading.Event()
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._run_engine(on_duty, stop))
            try:
                while True:
                    await self._await_duty()
                    on_duty.set()
                    listening = tasks.create_task(self._listen())
                    await self._keep_duty()
                    on_duty.clear()
                    listening.cancel()
            finally:
                stop.set()
                with suppress(Outage):
                    await asyncio.to_thread(self._store.inbox.wake)
                await asyncio.to_thread(self._threads.shutdown)  # or a renewal could take the lease back
                with suppress(Outage):
                    self._store.presence.leave_duty(self._name)

    async def _run_engine(self, on_duty: threading.Event, stop: threading.Event) -> None:
        engine = Engine(self._store, self._config)
        await asyncio.get_running_loop().run_in_executor(self._threads, engine.serve, on_duty, stop)

    async def _await_duty(self) -> None:
        if (taken := await self._take_duty()) is False:
            log.info("router.standing_by", reason="another Router is on duty, or was a moment ago")
        while not taken:
            await asyncio.sleep(0.5)
            taken = await self._take_duty()
        log.info("router.on_duty")

    async def _keep_duty(self) -> None:
        renewed = time.monotonic()
        while time.monotonic() - renewed < DUTY:
            await asyncio.sleep(DUTY / 3)
            if (taken := await self._take_duty()) is False:
                break
            if taken:
                renewed = time.monotonic()
        log.warning("router.off_duty")

    async def _take_duty(self) -> bool | None:
        try:
            return await asyncio.get_running_loop().run_in_executor(
                self._threads, self._store.presence.take_duty, self._name
            )
        except Outage:
            return None

    async def _listen(self) -> None:
        tokens = {name: agent.token for name, agent in self._config().agents.items() if agent.token}
        intakes = {
            name: Intake(name, token.get_secret_value(), self._store, self._config)
            for name, token in tokens.items()
        }
        team_known = asyncio.Event()
        try:
            async with asyncio.TaskGroup() as tasks:
                for intake in intakes.values():
                    tasks.create_task(intake.listen(team_known))
                tasks.create_task(intakes[self._config().router].offer_commands(MENU))
                with suppress(TimeoutError):
                    async with asyncio.timeout(_INTRODUCTIONS):
                        for intake in intakes.values():
                            await intake.introduced.wait()
                team_known.set()
        finally:
            await asyncio.gather(*(intake.close() for intake in intakes.values()))
