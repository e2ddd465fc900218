"""Starts real processes and watches them."""

import json
import os
import subprocess
import sys
import time

from bench.process import environment, is_alive


def until(holds, seconds=90):
    end = time.monotonic() + seconds
    while not (value := holds()):
        assert time.monotonic() < end, f"not within {seconds} s"
        time.sleep(0.01)
    return value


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
