"""The Router's part in a change that cannot apply live: it proposes the restart, and tries the new config."""

import asyncio
import os
from contextlib import suppress
from uuid import uuid4

from config.loading.live import Change, LiveConfig
from config.runtime.secrets import scrub
from config.runtime.settings import Config
from passto.handover import Handover
from passto.obstacle import Obstacle
from passto.supervisor import AGAIN_SIGNAL
from store.errors import Outage
from store.inbox import Alert, Proposal
from store.store import Store
from workers.sender import NotSent, Rejected, Sender, Unsure

TRIAL = 15  # seconds in which a new config has to reach Redis and Telegram


class Restarts:
    """Without a handover, some other supervisor runs it, and it only proposes."""

    def __init__(self, live: LiveConfig, store: Store, handover: Handover | None) -> None:
        self._live, self._store, self._handover = live, store, handover
        self._name = uuid4().hex

    async def prove(self) -> None:
        """Raises Obstacle where a config on trial does not work."""
        if not (self._handover and self._handover.previous):
            return
        if problem := await _problem(self._live.current, self._handover.previous, self._store):
            raise Obstacle(problem)
        self._handover.report("")

    async def serve(self) -> None:
        if self._handover and (news := self._handover.news()):
            await asyncio.to_thread(self._tell, news)
        await asyncio.to_thread(self.on_change, Change(needs_restart=self._live.pending))
        while self._handover:
            await asyncio.sleep(0.5 if self._live.pending else 2)
            with suppress(Outage):
                if await self._is_approved():
                    os.kill(os.getppid(), AGAIN_SIGNAL)

    def on_change(self, change: Change) -> None:
        if change.error:
            self._tell(Alert(phrase="config_broken", values={"error": change.error}))
        self._tell(Proposal(keys=change.needs_restart, supervised=bool(self._handover), proposer=self._name))

    async def _is_approved(self) -> bool:
        operators = self._store.operators
        return bool(self._live.pending) and await asyncio.to_thread(operators.take_approval, self._name)

    def _tell(self, event: Alert | Proposal) -> None:
        with suppress(Outage):  # the log has it too
            self._store.inbox.add([event])


async def _problem(config: Config, previous: Config, store: Store) -> str:
    waiting_for = "Redis"
    try:
        async with asyncio.timeout(TRIAL):
            while not await asyncio.to_thread(store.answers):  # noqa: ASYNC110
                await asyncio.sleep(0.1)
            await asyncio.to_thread(store.open)
            for name, agent in config.agents.items():
                is_new = name not in previous.agents or agent.token != previous.agents[name].token
                if agent.token and (is_new or name == config.router):
                    waiting_for = f"Telegram, for {name},"
                    await _introduce(Sender(agent.token.get_secret_value(), config.telegram))
    except TimeoutError:
        return f"{waiting_for} did not answer within {TRIAL} s"
    except Rejected as rejected:
        return scrub(config, f"{waiting_for} says that {rejected}")
    return ""


async def _introduce(sender: Sender) -> None:
    try:
        while True:
            with suppress(NotSent, Unsure):
                return await sender.check_token()
            await asyncio.sleep(0.5)
    finally:
        await sender.close()
