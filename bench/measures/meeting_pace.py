"""A relay's ACK while its group holds a long meeting, at the shipped pace of posts."""

import asyncio
from collections.abc import Iterator

from bench.figures import Figure
from bench.measures import ACK, Scaled, time_to, warm_passto
from bench.rig import GROUPS, Rig, report
from bench.seats import seat_in, speak
from bench.transcript import Topic
from passto.rehearsal.models_api import Call, Reply

THINKING = 0.3  # seconds for a turn: far quicker than a real model, which is the harder case
CHAT = GROUPS[-1]  # that the warm-up leaves alone
_POSTS_BETWEEN = 6  # of the meeting, between two relays


def measure(rig: Rig, scaled: Scaled) -> Iterator[Figure]:
    async def answer(call: Call) -> Reply:
        if not seat_in(call.prompt):
            return report(call.model)
        await asyncio.sleep(THINKING)
        return speak(call, converged=False)

    rig.keep_the_real_pace()
    rig.settings["meetings"] = {"explore_rounds": 10}
    warm_passto(rig)
    rig.model.script = answer

    # Five rounds are the shipped limit. Ten use up what a bot may post in a minute.
    meeting = rig.ask("/explore should we sell camping gear?", CHAT)
    early = [_relay_after(rig, meeting, turn) for turn in range(1, 25, _POSTS_BETWEEN)]
    yield Figure("Mention to ACK in a meeting's rounds 1 to 5, p50", time_to(ACK, early), "ms", at_most=30)
    yield Figure("  at worst", time_to(ACK, early, 100), "ms", at_most=100)
    late = [_relay_after(rig, meeting, turn) for turn in range(25, 50, _POSTS_BETWEEN)]
    yield Figure("  in rounds 6 to 10, at worst", time_to(ACK, late, 100), "ms")


def _relay_after(rig: Rig, meeting: Topic, turn: int) -> Topic:
    rig.finish(meeting, posts=turn)
    return rig.finish(rig.ask(chat=CHAT), posts=1)
