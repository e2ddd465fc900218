"""What PassTo adds to a meeting, with a model that answers at once or after a known time."""

import asyncio
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from bench.figures import Figure, percentile
from bench.measures import Scaled, cpu_since, warm_passto
from bench.process import Process
from bench.rig import Rig
from bench.seats import CASE, meet, seat_in, speak
from passto.rehearsal.models_api import Call, Reply

ROUNDS = 5
REVIEWERS = {"COO": 1.5, "CRO": 2.0, "CTO": 1.0}  # and the seconds that each thinks


def measure(rig: Rig, scaled: Scaled) -> Iterator[Figure]:
    passto = warm_passto(rig)
    yield from _turns(rig, passto, scaled(10))
    yield from _review(rig, scaled(3))
    yield from _trial(rig, scaled(10))


def _turns(rig: Rig, passto: Process, count: int) -> Iterator[Figure]:
    """From one seat's call to the next one's, so with its post, and the change of round."""
    rig.model.script = lambda call: speak(call, converged=False)
    meet(rig, "/explore warm up", until="To approve")
    by_round, before, turns = defaultdict(list), passto.cpu(), 0
    for _ in range(count):
        _, calls = meet(rig, "/explore should we sell camping gear?", until="To approve")
        turns += len(calls)
        for earlier, call in pairwise(calls):
            if found := re.search(r"This is round (\d+) of", call.prompt):
                by_round[int(found[1])].append(1000 * (call.at - earlier.at))
    for name, number in ("first", 1), ("last", ROUNDS):
        costs = by_round[number]
        yield Figure(f"A meeting's turn in the {name} round, p50", percentile(costs, 50), "ms", at_most=100)
        yield Figure("  p95", percentile(costs, 95), "ms", at_most=100)
    yield Figure(
        "CPU for a turn, in all processes", 1000 * sum(cpu_since(before, passto).values()) / turns, "ms"
    )


def _review(rig: Rig, count: int) -> Iterator[Figure]:
    async def slowly(call: Call) -> Reply:
        await asyncio.sleep(REVIEWERS.get(seat_in(call.prompt) or "", 0))
        return speak(call, verdict="VETO")  # so that no work is handed over

    rig.model.script, took = slowly, []
    for _ in range(count):
        topic, _calls = meet(rig, "/review sell the bottle at 24, at a cost of 15", until="To decide")
        proposal, matrix = (
            next(post.at for post in topic.posts if words in post.text)
            for words in ("Proposal 1", "vetoes 3")
        )
        took.append(matrix - proposal)
    seconds, slowest = percentile(took, 50), max(REVIEWERS.values())
    yield Figure(f"Three reviews that add up to {sum(REVIEWERS.values()):g} s, p50", seconds, "s")
    yield Figure("  against the slowest", seconds / slowest, "×", at_most=1.2)


def _trial(rig: Rig, count: int) -> Iterator[Figure]:
    """Each role and each phase starts with a turn, so the longest wait for a turn bounds them all."""
    rig.model.script = speak
    trials = [meet(rig, f"/trial {CASE}", until="Recorded as") for _ in range(count)]
    opening = max(calls[0].at - topic.request.at for topic, calls in trials)
    turn = max(call.at - earlier.at for _, calls in trials for earlier, call in pairwise(calls))
    yield Figure("A trial opens and its judge is asked, at worst", 1000 * opening, "ms", at_most=3000)
    yield Figure("A role or a phase starts, at worst", 1000 * turn, "ms", at_most=500)
