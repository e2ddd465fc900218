"""Real `passto` processes in a folder of their own, against the stand-ins for Telegram and the model."""

import signal
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

import redis
import yaml

from bench.process import Process
from bench.transcript import Topic, Transcript
from passto.rehearsal.models_api import Json, ModelApi
from passto.rehearsal.telegram import File, Telegram
from store.server import socket_url

T = TypeVar("T")

AGENTS = ("router", "brain", "builder")
GROUPS = [-1001000000001 - number for number in range(16)]
OPERATOR, MEMBER = 41, 42
REQUEST = "@router_bot write the launch plan"
RELAY_POSTS = 6
PACE = 20  # posts that Telegram allows a bot in a group in a minute
KEY = "stand-in-key-4f1c9a7e52d8b036"
PASSTO = (sys.executable, "-m", "passto")
_LIFTED = 1_000_000


def report(agent: str) -> Json:
    """Brain's is ready, so that Builder follows."""
    return {
        "conclusions": ["Launch on 3 March, in two regions."],
        "evidence": ["Last spring's pilot sold out in **9 days**."],
        "next_steps": ["Write the checklist."],
        "deliverable": "# Launch plan\n\n1. Freeze the scope.\n2. Brief support.\n3. Open both regions.",
        "ready_for_build": agent == "brain",
    }


class Rig:
    """Pacing and quotas are lifted, and durability is as shipped. Each agent's model has its name."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.config = folder.resolve(), folder.resolve() / "passto.yaml"
        self.telegram, self.model = Telegram(), ModelApi(lambda call: report(call.model))
        self.transcript = Transcript(self.telegram)
        self.processes: list[Process] = []
        self._asked = Counter[int]()
        bots = [self.telegram.add_bot(name, reads_all=name == "router") for name in AGENTS]
        self.secrets = {"MODEL_KEY": KEY} | {f"{bot.name.upper()}_TOKEN": bot.token for bot in bots}
        endpoint = {"api_key": "${MODEL_KEY}", "base_url": self.model.url}
        self.settings: dict[str, Any] = {
            "data_dir": "data",
            "operators": [OPERATOR],
            "limits": dict.fromkeys(("tasks_per_member", "tasks_per_group", "daily_budget"), _LIFTED),
            "telegram": {"api_root": self.telegram.url, "group_messages_per_minute": _LIFTED},
            "models": {
                name: endpoint | {"model": name, "price": {"input": 2, "output": 10}} for name in AGENTS
            },
            "agents": {
                name: {"token": f"${{{name.upper()}_TOKEN}}", "model": name, "group_policy": "open"}
                for name in AGENTS
            },
        }

    def keep_the_real_pace(self) -> None:
        """PassTo goes by its default, and the stand-in answers 429 beyond Telegram's limit."""
        del self.settings["telegram"]["group_messages_per_minute"]
        self.telegram.pace = PACE

    def save_config(self) -> None:
        draft = self.config.with_suffix(".new")
        draft.write_text(yaml.safe_dump(self.settings, sort_keys=False))
        draft.replace(self.config)

    def start(self, name: str, command: Sequence[str], log_level: str = "info") -> Process:
        self.save_config()
        log = self.folder / f"{len(self.processes)}-{name}.log"
        variables = self.secrets | {"PASSTO_CONFIG": str(self.config), "PASSTO_LOG_LEVEL": log_level}
        self.processes.append(Process(name, command, log, variables))
        return self.processes[-1]

    def up(self, log_level: str = "info") -> Process:
        """`passto up`, once it polls."""
        polls = self.telegram.bots["router"].polls
        process = self.start("up", [*PASSTO, "up"], log_level)
        self.wait(lambda: self.telegram.bots["router"].polls > polls or not process.parts())
        if not process.parts():
            raise RuntimeError(f"passto up ended:\n{process.log.read_text()}")
        return process

    def embedded_redis(self) -> redis.Redis:
        return redis.Redis.from_url(socket_url(self.folder / "data"), socket_timeout=60)

    def ask(
        self, text: str = REQUEST, chat: int | None = None, file: File | None = None, user: int = MEMBER
    ) -> Topic:
        """In a new topic. The groups take turns."""
        chat = chat or GROUPS[self._asked.total() % len(GROUPS)]
        self._asked[chat] += 1
        topic = 1 + self._asked[chat]  # 1 is the General topic
        request = self.telegram.say(text, chat, user=user, topic=topic, file=file)
        return Topic(request, self.transcript.lines[chat, topic])

    def finish(self, topic: Topic, posts: int = RELAY_POSTS) -> Topic:
        self.wait(lambda: len(topic.posts) >= posts)
        return topic

    def relays(self, count: int, at_once: int = 1, chat: int | None = None) -> list[Topic]:
        topics: list[Topic] = []
        for number in range(count):
            if number >= at_once:
                self.finish(topics[number - at_once])
            topics.append(self.ask(chat=chat))
        return [self.finish(topic) for topic in topics]

    def wait(self, condition: Callable[[], T | None], timeout: float = 90) -> T:
        def look() -> T | None:
            self.transcript.catch_up()
            return condition()

        return self.telegram.wait(look, timeout)

    def close(self) -> None:
        for process in reversed(self.processes):
            process.stop()
        self.telegram.close()
        self.model.close()


@contextmanager
def new_rig(folder: Path | None = None) -> Iterator[Rig]:
    """A given folder is kept afterwards."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that a `timeout` leaves no daemon behind
    with TemporaryDirectory(prefix="passto-bench-") as scratch, closing(Rig(folder or Path(scratch))) as rig:
        rig.folder.mkdir(parents=True, exist_ok=True)
        yield rig
