"""From the command until every bot polls, and from a kill until the Router polls again."""

import time
from collections.abc import Callable, Iterable, Iterator

from bench.figures import Figure, percentile
from bench.measures import Scaled, start_baseline
from bench.rig import AGENTS, PASSTO, Rig


def measure(rig: Rig, scaled: Scaled) -> Iterator[Figure]:
    ours, theirs, returns = [], [], []
    for _ in range(1 + scaled(5)):  # they take turns, so that noise falls on both
        ours.append(_until_polled(rig, AGENTS, lambda: rig.start("up", [*PASSTO, "up"])))
        passto = rig.processes[-1]
        returns.append(_until_polled(rig, AGENTS, passto.parts()["router"].kill))
        passto.stop()
        theirs.append(_until_polled(rig, ["router"], lambda: start_baseline(rig)))
        rig.processes[-1].stop()
    # The first turn fills the caches of the disk and of Python.
    start, baseline = percentile(ours[1:], 50), percentile(theirs[1:], 50)
    yield Figure("Start until all bots poll, p50", start, "s", at_most=3)
    yield Figure("  the baseline, p50", baseline, "s")
    yield Figure("  against the baseline", start / baseline, "×", at_most=0.5)
    yield Figure("A killed Router until it polls again, at worst", max(returns), "s", at_most=2)


def _until_polled(rig: Rig, names: Iterable[str], act: Callable[[], object]) -> float:
    before = {name: rig.telegram.bots[name].polls for name in names}
    since = time.monotonic()
    act()
    rig.wait(lambda: all(rig.telegram.bots[name].polls > polls for name, polls in before.items()))
    return time.monotonic() - since
