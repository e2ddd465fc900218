"""A relay's cost in a group with a long past. It takes turns with an empty PassTo, so noise falls on both."""

import re
import time
from collections.abc import Iterator
from typing import Any

from bench.figures import Figure
from bench.measures import LAST, Scaled, cpu_since, time_to, warm_passto
from bench.process import MIB
from bench.rig import GROUPS, Rig, new_rig, report
from bench.transcript import Topic
from protocol.core.steps import Status
from protocol.task import Task
from store.connection import key
from store.holdings import Holdings
from store.tasks import Tasks

SAME = 1.2  # what two like runs can differ by
CHAT = GROUPS[0]
_BATCH = 500


def measure(rig: Rig, scaled: Scaled) -> Iterator[Figure]:
    finished, waiting = scaled(100_000), scaled(10_000)
    full = warm_passto(rig)
    with rig.embedded_redis() as client:
        tasks = Tasks(client, time.time, Holdings(client, time.time))
        ended, asking = (_specimen(rig, tasks, status) for status in (Status.FINISHED, Status.WAITING))
        _copy(client, tasks, asking, waiting)
        _copy(client, tasks, ended, finished)
        rig.wait(lambda: not client.info("persistence")["aof_rewrite_in_progress"])
    listing = rig.finish(rig.ask("/status@router_bot", CHAT), posts=1).posts[0].text
    if listing.count("waiting for an answer") < 2:
        raise RuntimeError(f"PassTo does not see the copied tasks: {listing}")

    with new_rig() as other:
        empty = warm_passto(other)
        full_before, empty_before = full.cpu(), empty.cpu()
        on_full, on_empty = list[Topic](), list[Topic]()
        for _ in range(scaled(10)):
            on_full += rig.relays(10, chat=CHAT)
            on_empty += other.relays(10, chat=CHAT)
        cpu = sum(cpu_since(full_before, full).values()) / sum(cpu_since(empty_before, empty).values())
    took = time_to(LAST, on_full)
    yield Figure(f"Relay beside {finished:,} finished and {waiting:,} waiting, p50", took, "ms")
    yield Figure("  against none", took / time_to(LAST, on_empty), "×", at_most=SAME)
    yield Figure("  CPU against none", cpu, "×", at_most=SAME)
    with rig.embedded_redis() as client:
        yield Figure("  memory of Redis", client.info("memory")["used_memory_rss"] / MIB, "MiB")


def _specimen(rig: Rig, tasks: Tasks, status: Status) -> Task:
    """Runs a real task until it has this status."""
    usual = rig.model.script
    if status is Status.WAITING:
        rig.model.script = lambda call: report(call.model) | {"question": "Which regions?"}
    task_id = re.findall(r"\bT\d+", rig.finish(rig.ask(chat=CHAT), posts=1).posts[0].text)[0]
    specimen = rig.wait(lambda: task if (task := tasks.get(task_id)) and task.status is status else None)
    rig.model.script = usual
    return specimen


def _copy(client: Any, tasks: Tasks, task: Task, count: int) -> None:
    """Through the store's own writes, so that each copy is in every index. Its messages are tied to it."""
    journal, wake = tasks.journal(task.id), client.zscore(key("tasks", "timers"), task.id)
    quoted = f'"{task.id}"'.encode()
    ties = {
        name: (tie, client.ttl(name))
        for name in client.scan_iter(key("thread", CHAT, "*"), count=10_000)
        if quoted in (tie := client.get(name))
    }
    last, pipe = client.incrby(key("tasks", "last_id"), count), client.pipeline(transaction=False)
    for number in range(last - count + 1, last + 1):
        copy = task.model_copy(update={"id": f"T{number}"})
        tasks.file(pipe, copy)
        tasks.save(pipe, copy, journal, wake)
        for name, (tie, seconds) in ties.items():
            pipe.set(b"%b%07d" % (name, number), tie.replace(quoted, b'"T%d"' % number), ex=seconds)
        if number % _BATCH == 0 or number == last:
            pipe.execute()
