"""Many relays at once. The stand-ins run on the same cores, so their cost is shown too."""

import time
from collections.abc import Iterator

from bench.figures import Figure
from bench.measures import Scaled, cpu_since, warm_passto
from bench.rig import Rig


def measure(rig: Rig, scaled: Scaled) -> Iterator[Figure]:
    passto, count = warm_passto(rig), scaled(400)
    before, own, started = passto.cpu(), time.process_time(), time.monotonic()
    rig.relays(count, at_once=16)
    yield Figure("Relays a second", count / (time.monotonic() - started), "/s", at_least=15)
    used = cpu_since(before, passto)
    yield Figure("CPU for a relay", 1000 * sum(used.values()) / count, "ms")
    for name, seconds in used.items():
        yield Figure(f"  {name}", 1000 * seconds / count, "ms")
    yield Figure("CPU of the stand-ins for a relay", 1000 * (time.process_time() - own) / count, "ms")
