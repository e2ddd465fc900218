"""The faults, and a seeded plan of them. A seed fixes what strikes after which request, but not the races."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from random import Random

import psutil

from bench.chaos.edits import EDITS, router_in
from bench.chaos.files import limit_memory
from bench.chaos.trial import LOG_LEVEL, Snag, Trial
from bench.rig import AGENTS, GROUPS, KEY
from passto.rehearsal.models_api import Error, Reply, Stream
from passto.rehearsal.telegram import ErrorPage, HangUp, Refusal

Fault = Callable[[Trial, Random], None]

ALL = "all"
_PAUSES = (0.5, 12.0)  # seconds, on both sides of a lease and of Redis's timeout
_BURST = 15  # requests, whose posts need more than a minute at the real pace


def kill(target: str, trial: Trial, _: Random) -> None:
    for victim in _victims(trial, target):
        with suppress(psutil.NoSuchProcess):
            victim.kill()
    trial.struck[f"kill {target}"] += 1
    if target == ALL:
        trial.rig.up(LOG_LEVEL)


def pause(target: str, trial: Trial, dice: Random) -> None:
    def resume() -> None:
        for victim in victims:
            with suppress(psutil.NoSuchProcess):
                victim.resume()

    victims = _victims(trial, target)
    for victim in victims:
        with suppress(psutil.NoSuchProcess):
            victim.suspend()
    trial.struck[f"pause {target}"] += 1
    trial.timers.enter(dice.uniform(*_PAUSES), 0, resume)


def fill_store(name: str, times_used: float, trial: Trial, dice: Random) -> None:
    def lift() -> None:
        if not limit_memory(trial.rig, 0):
            trial.timers.enter(1, 0, lift)

    trial.struck[name] += limit_memory(trial.rig, times_used)
    trial.timers.enter(dice.uniform(*_PAUSES), 0, lift)


def snag(what: Snag, trial: Trial, _: Random) -> None:
    trial.snags.append(what)


def repeat_updates(trial: Trial, dice: Random) -> None:
    for _, topic in (trial.asked[-1], dice.choice(trial.asked)):
        trial.rig.telegram.redeliver(topic.request)
    trial.struck["repeated updates"] += 1


def burst(trial: Trial, dice: Random) -> None:
    chat = dice.choice(GROUPS)
    for _ in range(_BURST):
        trial.ask(chat)
    trial.struck["burst in one group"] += 1


def bad_reply(name: str, reply: Reply, trial: Trial, _: Random) -> None:
    trial.bad_replies.append((name, reply))


_SEND, _SEND_FILE, _POLL = "sendMessage", "sendDocument", "getUpdates"
_SNAGS = [
    Snag("send: 429", _SEND, Refusal(429, "Too Many Requests: retry after 2", retry_after=2)),
    Snag("send: 500", _SEND, Refusal(500, "Internal Server Error")),
    Snag("send: HTML page", _SEND, ErrorPage(502)),
    Snag("send: HTML page after the effect", _SEND, ErrorPage(504), after_effect=True),
    Snag("send: dropped before the effect", _SEND, HangUp()),
    Snag("send: dropped after the effect", _SEND, HangUp(), after_effect=True),
    Snag("file: dropped before the effect", _SEND_FILE, HangUp()),
    Snag("file: dropped after the effect", _SEND_FILE, HangUp(), after_effect=True),
    Snag("poll: HTML page", _POLL, ErrorPage(502)),
    Snag("poll: dropped with its updates", _POLL, HangUp(), after_effect=True),
]
_BAD_REPLIES: dict[str, Reply] = {
    "model: overload": Error(529, f"Overloaded for {KEY}"),
    "model: early end": Stream({"conclusions": ["Launch in March."]}, fault="ends_early"),
    "model: empty answer": Stream(""),
}
FAULTS: list[Fault] = [
    *EDITS,
    *(partial(fault, target) for fault in (kill, pause) for target in (*AGENTS, "redis", ALL)),
    *(partial(snag, what) for what in _SNAGS),
    *(partial(bad_reply, name, reply) for name, reply in _BAD_REPLIES.items()),
    partial(fill_store, "store: no room for files", 1.3),
    partial(fill_store, "store: no room for any write", 0.5),
    repeat_updates,
    burst,
]


def plan(trial: Trial, seed: int, requests: int, count: int) -> list[tuple[int, Callable[[], None]]]:
    """Deals from shuffled decks, so that every fault gets its turn."""
    dice, dealt = Random(seed), list[Fault]()
    while len(dealt) < count:
        dealt += dice.sample(FAULTS, len(FAULTS))
    return [(dice.randrange(requests), partial(fault, trial, dice)) for fault in dealt[:count]]


def _victims(trial: Trial, target: str) -> list[psutil.Process]:
    """One that is down from an earlier kill is struck on its return."""
    passto = trial.rig.processes[-1]
    if target == ALL:
        return list(passto.parts().values())
    target = router_in(trial) if target == "router" else target
    while not (victim := passto.parts().get(target)):
        if not trial.wait(lambda: target in passto.parts()):
            raise RuntimeError(f"passto up did not bring {target} back. See {passto.log}")
    return [victim]
