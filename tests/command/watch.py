"""Starts real processes and watches them."""

import json
import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

from tests.servers import ROOT


def until(holds, seconds=90):
    end = time.monotonic() + seconds
    while not (value := holds()):
        assert time.monotonic() < end, f"not within {seconds} s"
        time.sleep(0.01)
    return value


def is_alive(pid):
    """False for a zombie too, which is what an orphan stays in a container with no init."""
    with suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    with suppress(ProcessLookupError):
        os.kill(pid, 0)
        return True
    return False


def environment(**more):
    foreign = ("PASSTO_", "REDIS_", "ANTHROPIC_", "OPENAI_")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(foreign)}
    return kept | {"PYTHONPATH": str(ROOT), "NO_PROXY": "127.0.0.1", "no_proxy": "127.0.0.1"} | more


class Watched:
    """A Python process in a session of its own, whose every line of output must be JSON."""

    def __init__(self, log, *arguments):
        self.log = log
        with log.open("wb") as output:
            self.process = subprocess.Popen(
                [sys.executable, *arguments],
                cwd=log.parent,
                env=environment(),
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )

    def events(self, event=None, **fields):
        wanted = fields | ({"event": event} if event else {})
        lines = self.log.read_text().split("\n")[:-1]
        return [found for found in map(json.loads, lines) if wanted.items() <= found.items()]

    def expect(self, event, count=1, **fields):
        return until(lambda: self.events(event, **fields)[count - 1 :])[0]

    def press(self, number):
        """Signals the whole process group, as a terminal does."""
        os.killpg(self.process.pid, number)

    def status(self):
        return self.process.wait(30)

    def survivors(self):
        return [started["name"] for started in self.events("process.started") if is_alive(started["pid"])]
