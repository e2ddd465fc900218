"""A change that cannot apply live: the proposal, the restart on an operator's yes, and the way back."""

import asyncio
import os
from contextlib import suppress
from dataclasses import dataclass, field
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from uuid import uuid4

from config.live import Change, LiveConfig
from config.secrets import scrub
from config.settings import Config
from passto.supervisor import AGAIN_SIGNAL
from store.errors import Outage, StoreError
from store.inbox import Alert, Proposal
from store.store import Store
from workers.sender import NotSent, Rejected, Sender, Unsure

TRIAL = 15  # seconds in which a new config has to reach Redis and Telegram


@dataclass
class Handover:
    """Between `passto up` and the Router that it forks. A note is read once, by whichever fork is first."""

    previous: Config | None = None  # set while the config is on trial
    _problem: str = "a process could not start"
    _to_router: tuple[Connection, Connection] = field(default_factory=lambda: Pipe(duplex=False))
    _to_up: tuple[Connection, Connection] = field(default_factory=lambda: Pipe(duplex=False))

    def announce(self, news: Alert) -> None:
        self._to_router[1].send_bytes(news.model_dump_json().encode())

    def news(self) -> Alert | None:
        reader = self._to_router[0]
        return Alert.model_validate_json(reader.recv_bytes()) if reader.poll() else None

    def report(self, problem: str) -> None:
        """An empty one ends the trial well."""
        self._to_up[1].send_bytes(problem.encode())

    def follow(self) -> None:
        """Takes in what the children have reported."""
        reader = self._to_up[0]
        while self.previous and reader.poll():
            self._problem = reader.recv_bytes().decode()
            self.previous = self.previous if self._problem else None

    @property
    def failure(self) -> str | None:
        """Why the children gave up, if that was during the trial."""
        self.follow()
        return self._problem if self.previous else None


class Restarts:
    """The Router's side. Without a handover, some other supervisor runs it, and it only proposes."""

    def __init__(self, live: LiveConfig, store: Store, handover: Handover | None) -> None:
        self._live, self._store, self._handover = live, store, handover
        self._name = uuid4().hex

    async def prove(self) -> None:
        """Raises StoreError where a config on trial does not work."""
        if not (self._handover and self._handover.previous):
            return
        if problem := await _problem(self._live.current, self._handover.previous, self._store):
            raise StoreError(problem)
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
