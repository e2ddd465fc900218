"""The Router at rest beside many stored schedules, and how soon one that falls due starts."""

import time
from collections.abc import Iterator

from bench.figures import Figure
from bench.measures import Scaled, cpu_since, warm_passto
from bench.measures.stored import SAME
from bench.rig import GROUPS, MEMBER, Rig, new_rig
from protocol.chat import Chat, Person
from protocol.schedules.schedule import Schedule
from protocol.schedules.timing import Timing
from store.inbox import Inbox
from store.schedules import Schedules

_IN_A_GROUP, _AFTER = 100, 2


def measure(rig: Rig, scaled: Scaled) -> Iterator[Figure]:
    full, groups, seconds = warm_passto(rig), scaled(100), scaled(30)
    _store(rig, groups)
    with new_rig() as other:  # it rests at the same time, so noise falls on both
        empty = warm_passto(other)
        time.sleep(1)
        full_before, empty_before = full.cpu(), empty.cpu()
        time.sleep(seconds)
        ours, theirs = (
            sum(cpu_since(full_before, full).values()),
            sum(cpu_since(empty_before, empty).values()),
        )
    yield Figure(f"Idle beside {groups * _IN_A_GROUP:,} schedules, of one core", 100 * ours / seconds, "%", 1)
    yield Figure("  against none", ours / theirs, "×", at_most=SAME)

    topics = []
    for _ in range(scaled(20)):
        topics.append(rig.ask(f"/schedule@router_bot --in {_AFTER}s write the launch plan"))
        time.sleep(0.37)  # so that they fall due all over the engine's tick
    # The confirmation comes first, then the Router's line and Brain's ACK in either order.
    slowest = max(rig.finish(topic, posts=3).milliseconds_to(2) for topic in topics)
    yield Figure("From its time to its ACK, the slowest", slowest - 1000 * _AFTER, "ms", at_most=2000)


def _store(rig: Rig, groups: int) -> None:
    timing = Timing(zone="UTC", cron="0 9 29 2 *")
    schedule = Schedule(
        language="en", author=Person(id=MEMBER, name="Ann"), timing=timing, procedure="relay", text="sum up"
    ).started(time.time())
    with rig.embedded_redis() as client:
        stored, pipe = Schedules(client, Inbox(client, time.time)), client.pipeline(transaction=False)
        for number in range(1, groups + 1):
            stored.add(pipe, Chat(id=GROUPS[-1] - number), *[schedule] * _IN_A_GROUP)
            pipe.execute()
