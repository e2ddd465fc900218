"""The real daemon as a child process, with a stand-in for Telegram and a temporary folder of its own."""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import yaml

from passto.rehearsal.telegram import MEMBER, Message, Telegram

GROUP = -1_000_000_000_001
ROUTER, WORKERS = "router", ("brain", "builder")
LOOPBACK_HOSTS = ("127.0.0.1", "localhost", "::1")

_PATIENCE = 15  # seconds for the daemon to stop: more than it gives its own children
_LOG_LINES = 20


class DaemonFailed(Exception):
    """Its text ends with the last lines of the daemon's log."""


@dataclass(frozen=True)
class Cast:
    """Who plays the workers."""

    models: Mapping[str, Mapping[str, object]]  # an entry of the config's `models` for each worker
    variables: Mapping[str, str]  # what those entries refer to, so that no key is written to disk


@dataclass(frozen=True)
class Stage:
    """One group, whose one member is also the operator."""

    telegram: Telegram
    daemon: subprocess.Popen[bytes]
    log: Path

    def say(self, text: str, reply_to: Message | None = None) -> Message:
        return self.telegram.say(text, GROUP, reply_to=reply_to)

    def ping(self) -> Callable[[], bool]:
        """Returns a condition that holds once the Router has dealt with all that was said before."""
        asked = self.telegram.say("/status", MEMBER, to=ROUTER)
        return lambda: any(post.reply_to is asked for post in self.telegram.posts(MEMBER))

    def has_answered(self, message: Message) -> bool:
        return bool(message.reactions) or any(post.reply_to is message for post in self._posts_after(message))

    def is_done_with(self, message: Message) -> bool:
        """The Router rings when a task rests. Without a task, there is only its notice."""
        posts = self._posts_after(message)
        if message.reactions or any(post.bot != ROUTER for post in posts):
            return any(post.bot == ROUTER and not post.silent for post in posts)
        return any(post.reply_to is message for post in posts)

    def check(self) -> None:
        if (status := self.daemon.poll()) is not None:
            raise self.failure(f"PassTo ended with status {status}.")

    def failure(self, what: str) -> DaemonFailed:
        tail = self.log.read_text("utf-8", "replace").splitlines()[-_LOG_LINES:]
        return DaemonFailed("\n".join([f"{what} Its log ends:" if tail else what, *tail]))

    def _posts_after(self, message: Message) -> list[Message]:
        return [post for post in self.telegram.posts(GROUP) if post.at > message.at]


@contextmanager
def staged(cast: Cast) -> Iterator[Stage]:
    """Returns while the daemon is still starting. What is said meanwhile waits for it."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="passto-demo-")))
        telegram = stack.enter_context(Telegram())
        for name in (ROUTER, *WORKERS):
            telegram.add_bot(name, reads_all=name == ROUTER)
        config, log = folder / "passto.yaml", folder / "passto.log"
        config.write_text(yaml.safe_dump(_settings(telegram, cast), sort_keys=False), "utf-8")
        with log.open("wb") as output:
            daemon = subprocess.Popen(
                [sys.executable, "-P", "-m", "passto", "up", "--config", config],
                cwd=folder,
                env=_sparing_loopback({**os.environ, **cast.variables}),
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )
        stack.callback(_stop, daemon)
        yield Stage(telegram, daemon, log)


def _settings(telegram: Telegram, cast: Cast) -> dict[str, object]:
    return {
        "data_dir": "data",
        "operators": [MEMBER],
        "telegram": {"api_root": telegram.url, "group_messages_per_minute": 6000},
        "models": {name: dict(model) for name, model in cast.models.items()},
        "agents": {
            name: {"token": bot.token, "groups": [GROUP]} | ({"model": name} if name in cast.models else {})
            for name, bot in telegram.bots.items()
        },
    }


def _sparing_loopback(environment: dict[str, str]) -> dict[str, str]:
    """A real model may need the user's proxy, which cannot reach the stand-ins."""
    spared = environment.get("no_proxy") or environment.get("NO_PROXY", "")
    if spared != "*":
        spared = ",".join(filter(None, [spared, *LOOPBACK_HOSTS]))
    return environment | {"no_proxy": spared, "NO_PROXY": spared}


def _stop(daemon: subprocess.Popen[bytes]) -> None:
    daemon.terminate()
    try:
        daemon.wait(_PATIENCE)
    except subprocess.TimeoutExpired:
        daemon.kill()
        daemon.wait()
