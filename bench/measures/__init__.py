"""One module for each measurement, and here what they share.

A module has `measure(rig, scaled)`, which yields figures. One that sets `LONG` runs only when it is named.
"""

import sys
from collections.abc import Callable, Iterable

from bench.figures import percentile
from bench.process import Process
from bench.rig import Rig
from bench.transcript import Topic

Scaled = Callable[[int], int]

ACK, DONE, LAST = 0, 1, -1  # among a relay's posts
WARM_UP = 10


def warm_passto(rig: Rig) -> Process:
    passto = rig.up()
    rig.relays(WARM_UP)
    return passto


def start_baseline(rig: Rig) -> Process:
    return rig.start("baseline", [sys.executable, "-m", "bench.baseline", rig.telegram.url, rig.model.url])


def warm_baseline(rig: Rig) -> Process:
    baseline = start_baseline(rig)
    for _ in range(WARM_UP):
        ask_baseline(rig)
    return baseline


def ask_baseline(rig: Rig) -> Topic:
    return rig.finish(rig.ask(), posts=2)


def time_to(post: int, topics: Iterable[Topic], percent: int = 50) -> float:
    return percentile((topic.milliseconds_to(post) for topic in topics), percent)


def cpu_since(before: dict[str, float], process: Process) -> dict[str, float]:
    return {name: seconds - before.get(name, 0) for name, seconds in process.cpu().items()}
