"""Memory and CPU at rest, after some work. The baseline runs afterwards, or the two would share pages."""

import time
from collections.abc import Iterator

from bench.figures import Figure
from bench.measures import Scaled, cpu_since, warm_baseline, warm_passto
from bench.rig import Rig, new_rig


def measure(rig: Rig, scaled: Scaled) -> Iterator[Figure]:
    passto, seconds = warm_passto(rig), scaled(30)
    rig.relays(scaled(40))
    time.sleep(1)
    before = passto.cpu()
    time.sleep(seconds)
    yield Figure("Idle, of one core", 100 * sum(cpu_since(before, passto).values()) / seconds, "%", at_most=1)

    ours = passto.memory()
    passto.stop()
    with new_rig() as other:
        theirs = sum(warm_baseline(other).memory().values())
    yield Figure("Memory of all processes (PSS)", sum(ours.values()), "MiB")
    for name, size in ours.items():
        yield Figure(f"  {name}", size, "MiB")
    yield Figure("  the baseline", theirs, "MiB")
    yield Figure("  against the baseline", sum(ours.values()) / theirs, "×", at_most=1)
