"""How often one relay has a process wait for Redis. A pipeline or a script is one round trip."""

import time
from collections.abc import Iterator
from typing import Any

import redis

from bench.figures import Figure
from bench.measures import Scaled, warm_passto
from bench.rig import Rig


def measure(rig: Rig, scaled: Scaled) -> Iterator[Figure]:
    warm_passto(rig)
    count = scaled(50)
    with rig.embedded_redis() as client:
        before, since = _reads(client), time.monotonic()
        rig.relays(count)
        time.sleep(0.5)  # for the last relay's record
        busy, seconds = _reads(client), time.monotonic() - since
        time.sleep(seconds)
        idle = _reads(client) - busy  # heartbeats, leases and timers, which go on without any relay
    yield Figure("Round trips to Redis for one relay", (busy - before - idle) / count, "", at_most=60)


def _reads(client: redis.Redis) -> int:
    """Redis reads once for all that a client sends before it waits, unless that is very large."""
    stats: Any = client.info("stats")
    return int(stats["total_reads_processed"])
