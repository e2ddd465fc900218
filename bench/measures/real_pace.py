"""Many relays at once in one group, at Telegram's real pace. It mostly waits."""

import asyncio
import math
from collections.abc import Iterator

from bench.figures import Figure
from bench.measures import Scaled, warm_passto
from bench.rig import GROUPS, PACE, Rig, report
from bench.transcript import Topic
from passto.rehearsal.models_api import Call, Reply
from protocol.units import MINUTE

THINKING = 1.0  # seconds for a turn
CROWDED, QUIET = GROUPS[-2:]  # that the warm-up leaves alone


def measure(rig: Rig, scaled: Scaled) -> Iterator[Figure]:
    async def answer(call: Call) -> Reply:
        await asyncio.sleep(THINKING)
        return report(call.model)

    rig.keep_the_real_pace()
    warm_passto(rig)
    rig.model.script = answer
    alone = _end_of(rig, single := rig.ask(chat=QUIET)) - single.request.at

    count = scaled(45)
    topics = [rig.ask(chat=CROWDED) for _ in range(count)]
    ends = [_end_of(rig, topic) - topics[0].request.at for topic in topics]
    # A minute's posts can go at its start, so the summaries need one minute less than they fill.
    least = alone + (math.ceil(2 * count / PACE) - 1) * MINUTE
    yield Figure(f"{count} relays at once, at {PACE} posts a minute", max(ends), "s")
    yield Figure("  against what their summaries alone need", max(ends) / least, "×", at_most=1.1)
    yield Figure("  the first to end", min(ends), "s")
    yield Figure("  against a relay alone", min(ends) / alone, "×", at_most=1.25)
    yield Figure("  answers of 429", len(rig.telegram.flooded), "", at_most=0)


def _end_of(rig: Rig, topic: Topic) -> float:
    """When its second summary was posted. Its ACKs may have been dropped."""
    rig.wait(lambda: sum(post.bot == "router" for post in topic.posts) == 2, timeout=6 * MINUTE)
    return topic.posts[-1].at
