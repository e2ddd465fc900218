"""ACKs while Brain waits for many model calls at once."""

import asyncio
from collections.abc import Iterator

from bench.figures import Figure
from bench.measures import ACK, Scaled, time_to, warm_passto
from bench.rig import Rig
from passto.rehearsal.models_api import Call, Reply


def measure(rig: Rig, scaled: Scaled) -> Iterator[Figure]:
    slow, held = scaled(200), list[Call]()

    async def hold(call: Call) -> Reply:
        held.append(call)
        return await asyncio.Future[Reply]()

    rig.settings["agents"]["brain"]["concurrency"] = slow
    warm_passto(rig)
    unhindered = rig.relays(scaled(50))
    rig.model.script = hold
    for _ in range(slow):
        rig.finish(rig.ask(), posts=1)
    rig.wait(lambda: len(held) >= slow)
    hindered = [rig.finish(rig.ask(), posts=1) for _ in range(scaled(200))]
    waiting = sum(not call.aborted for call in held)
    yield Figure(f"Mention to ACK beside {waiting} slow calls, p50", time_to(ACK, hindered), "ms", at_most=30)
    yield Figure("  p99", time_to(ACK, hindered, 99), "ms", at_most=100)
    yield Figure("  p50 against none", time_to(ACK, hindered) / time_to(ACK, unhindered), "×")
