"""The real daemon as a child process, with a stand-in for Telegram and a temporary folder of its own."""

import asyncio
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from config.runtime.settings import Config
from passto.demo.player import play
from passto.demo.script import Scene, words_in
from passto.demo.stage_config import GROUP, StageConfig, write_config
from passto.demo.troupe import Troupe
from passto.rehearsal.loopback import free_port
from passto.rehearsal.models_api import Call, ModelApi, Reply
from passto.rehearsal.telegram import MEMBER, Bot, File, Message, Telegram
from passto.stores import url_of
from protocol.chat import Chat
from protocol.team import Language
from protocol.wording import Words
from store.errors import Outage
from store.server import find_server
from store.store import Store

LOOPBACK_HOSTS = ("127.0.0.1", "localhost", "::1")

_TICK = 0.05
_PATIENCE = 300  # seconds for the daemon to start, or to answer
_STRAGGLE = 5  # seconds that a message's answer may trail a later one's, while other tasks run
_SOON = 10  # seconds within which a schedule's run is waited for
_STOPPING = 15  # more than the daemon gives its own children
_LOG_LINES = 20


class DaemonFailed(Exception):
    """Its text ends with the last lines of the daemon's log."""


@dataclass(frozen=True)
class Stage:
    """One group, whose one member is also the operator."""

    telegram: Telegram
    files: StageConfig
    store: Store
    daemon: subprocess.Popen[bytes]
    log: Path
    real_models: tuple[str, ...]  # their ids; with none, the script plays

    @property
    def config(self) -> Config:
        return self.files.current

    @property
    def router(self) -> Bot:
        return self.telegram.bots[self.config.router]

    @property
    def is_starting(self) -> bool:
        return not self.router.polls

    @property
    def is_working(self) -> bool:
        store, chat = self.store, Chat(id=GROUP)
        try:
            is_soon = any(each.due and each.due < store.now() + _SOON for each in store.schedules.every(chat))
            return is_soon or bool(store.tasks.running(chat)) or store.orders.are_under_way()
        except Outage:
            return True

    def name_in(self, language: Language) -> None:
        """Names the member and the group, for the cards and the console, and sets the member's app to it."""
        words = words_in(language)
        self.telegram.names.update({MEMBER: words("member"), GROUP: words("title")})
        self.telegram.locales[MEMBER] = language

    def say(self, text: str, reply_to: Message | None = None, file: File | None = None) -> Message:
        return self.telegram.say(text, GROUP, reply_to=reply_to, file=file)

    def begin(self, scene: Scene) -> Message:
        return self.say(scene.text(self.router.username), file=scene.file)

    async def started(self) -> None:
        await self._expect(lambda: not self.is_starting)

    async def press(self, message: Message, index: int) -> str:
        """Returns the pop-up's text."""
        query = self.telegram.press(message, index)
        await self._expect(lambda: query in self.telegram.popups)
        return self.telegram.popups[query]

    async def answers(self, message: Message) -> bool:
        """Whether any bot took the message up."""

        def is_taken_up() -> bool:
            return bool(message.reactions) or any(p.reply_to is message for p in self.telegram.posts(GROUP))

        await self._ping()
        await self.until(lambda: is_taken_up() or not self.is_working, _STRAGGLE)
        return is_taken_up()

    def advice(self, words: Words) -> str:
        """For a message that no bot took up. A mention could start a new task, and strand one that asks."""
        waiting = map(self.store.tasks.get, self.store.tasks.waiting(Chat(id=GROUP), 1)[0])
        if task := next((task for task in waiting if task and task.awaits_an_answer), None):
            return words("press_for" if task.offer else "reply_for", task=task.id)
        return words("nothing", router=self.router.username)

    async def rest(self) -> None:
        """Until every task has ended or waits for the member, and nothing is on its way to the chat."""
        await self._ping()
        await self.until(lambda: not self.is_working)

    async def until(self, condition: Callable[[], bool], within: float = float("inf")) -> bool:
        end = time.monotonic() + within
        while not (holds := condition()) and time.monotonic() < end:
            if (status := self.daemon.poll()) is not None:
                raise self._failure(f"PassTo ended with status {status}.")
            await asyncio.sleep(_TICK)
        return holds

    async def _ping(self) -> None:
        """Until the Router has dealt with all that was said and pressed before."""
        await self._expect(lambda: not any(bot.updates for bot in self.telegram.bots.values()))
        asked = self.telegram.say("/status", MEMBER, to=self.router.name)
        await self._expect(lambda: any(post.reply_to is asked for post in self.telegram.posts(MEMBER)))

    async def _expect(self, condition: Callable[[], bool]) -> None:
        if not await self.until(condition, _PATIENCE):
            raise self._failure(f"PassTo did not answer within {_PATIENCE} s.")

    def _failure(self, what: str) -> DaemonFailed:
        tail = self.log.read_text("utf-8", "replace").splitlines()[-_LOG_LINES:]
        return DaemonFailed("\n".join([f"{what} Its log ends:" if tail else what, *tail]))


@contextmanager
def staged(troupe: Troupe, *, pause: float = 0, console: bool = False, mail: bool = True) -> Iterator[Stage]:
    """Returns while the daemon is still starting. What is said meanwhile waits for it.

    `pause` is the seconds that a scripted answer takes, so that a person can follow. With `mail`, Builder
    has the demo's MCP server, which takes seconds to start.
    """

    async def scripted(call: Call) -> Reply:
        await asyncio.sleep(pause)
        return play(files, call)

    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="passto-demo-")))
        telegram, script = stack.enter_context(Telegram()), stack.enter_context(ModelApi(scripted))
        path, log = folder / "passto.yaml", folder / "passto.log"
        port = free_port() if console else None
        files = write_config(path, troupe, telegram, script.url, port, mail=mail)
        find_server()  # here, so that a first install is seen and not buried in the daemon's log
        with log.open("wb") as output:
            daemon = subprocess.Popen(
                [sys.executable, "-P", "-m", "passto", "up", "--config", path],
                cwd=folder,
                env=_sparing_loopback(os.environ | files.secrets),
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )
        stack.callback(_stop, daemon)
        store = stack.enter_context(closing(Store(url_of(files.current))))
        real_models = dict.fromkeys(files.current.models[name].model for name in troupe.models)
        yield Stage(telegram, files, store, daemon, log, tuple(real_models))


def _sparing_loopback(environment: dict[str, str]) -> dict[str, str]:
    """A real model may need the user's proxy, which cannot reach the stand-ins."""
    spared = environment.get("no_proxy") or environment.get("NO_PROXY", "")
    if spared != "*":
        spared = ",".join(filter(None, [spared, *LOOPBACK_HOSTS]))
    return environment | {"no_proxy": spared, "NO_PROXY": spared}


def _stop(daemon: subprocess.Popen[bytes]) -> None:
    daemon.terminate()
    try:
        daemon.wait(_STOPPING)
    except subprocess.TimeoutExpired:
        daemon.kill()
        daemon.wait()
