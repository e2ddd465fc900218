"""Memory over many relays. Redis is shown apart, as it keeps each task for `limits.retention`."""

from collections.abc import Iterator

from bench.figures import Figure
from bench.measures import Scaled, warm_passto
from bench.rig import Rig

LONG = True
FLAT = 1.05


def measure(rig: Rig, scaled: Scaled) -> Iterator[Figure]:
    passto, stretch = warm_passto(rig), scaled(1000)
    ours, stored = [], []
    for done in range(stretch, 10 * stretch + 1, stretch):
        rig.relays(stretch, at_once=16)
        rig.model.calls.clear()
        rig.telegram.calls.clear()
        memory = passto.memory()
        stored.append(memory.pop("redis"))
        ours.append(sum(memory.values()))
        yield Figure(f"Memory without Redis after {done:,} relays", ours[-1], "MiB")
    yield Figure("  the last against the first", ours[-1] / ours[0], "×", at_most=FLAT)
    yield Figure("Growth of Redis for a relay", 1024 * (stored[-1] - stored[0]) / (9 * stretch), "KiB")
