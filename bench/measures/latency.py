"""One request at a time. PassTo and the baseline take turns, so that noise falls on both."""

import time
from collections.abc import Iterator

from bench.figures import Figure
from bench.measures import ACK, DONE, LAST, Scaled, ask_baseline, time_to, warm_baseline, warm_passto
from bench.rig import Rig, new_rig


def measure(rig: Rig, scaled: Scaled) -> Iterator[Figure]:
    ours, theirs = [], []
    with new_rig() as other:
        warm_passto(rig)
        warm_baseline(other)
        # In batches: right after a relay's last post, PassTo is still at work on its record.
        for _ in range(scaled(20)):
            ours += rig.relays(10)
            theirs += [ask_baseline(other) for _ in range(10)]
    yield Figure("Mention to ACK, p50", time_to(ACK, ours), "ms", at_most=30)
    yield Figure("Mention to ACK, p99", time_to(ACK, ours, 99), "ms", at_most=100)
    yield Figure("  the baseline, p50", time_to(ACK, theirs), "ms")
    yield Figure("Mention to Brain's DONE, p50", time_to(DONE, ours), "ms", at_most=65)
    yield Figure("  the baseline, p50", time_to(DONE, theirs), "ms")
    yield Figure("  against the baseline", time_to(DONE, ours) / time_to(DONE, theirs), "×", at_most=3.5)
    yield Figure("Whole relay, p50", time_to(LAST, ours), "ms", at_most=200)
    yield Figure("Model request for a one-line task", _request_size(rig), "KB", at_most=10)

    for agent in rig.settings["agents"].values():
        agent["tools"] = []
    rig.save_config()
    time.sleep(2)  # within which an edit applies
    rig.relays(1)
    yield Figure("  with no tools", _request_size(rig), "KB", at_most=5)


def _request_size(rig: Rig) -> float:
    return max(int(call.headers["content-length"]) for call in rig.model.calls[-2:]) / 1000
