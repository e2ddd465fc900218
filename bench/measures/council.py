"""Opening a council in a group with a long ledger and a large memory."""

import time
from collections.abc import Iterator
from random import Random

from bench.figures import Figure, percentile
from bench.measures import Scaled, warm_passto
from bench.rig import GROUPS, Rig
from bench.seats import meet, speak
from config.runtime.industries import GENERAL
from protocol.chat import Chat
from protocol.citation import ALWAYS
from protocol.ledger.decisions import Decision
from protocol.memory.rules import Rule, Standing
from protocol.units import DAY
from store.ledger import Ledger
from store.memory import Memory

CHAT, EMPTY_CHAT = GROUPS[0], GROUPS[1]
REQUEST = "/council should we open a second warehouse for the steel bottle?"
_VERBS = ("Check", "Price", "Insure", "Count", "Label", "Ship", "Inspect", "Reorder")
_THINGS = ("steel bottle", "warehouse", "stove", "lantern", "tent", "invoice", "pallet", "courier")


def measure(rig: Rig, scaled: Scaled) -> Iterator[Figure]:
    decisions, rules = scaled(10_000), scaled(1000)
    warm_passto(rig)
    _fill(rig, decisions, rules)
    rig.model.script = speak
    _opening(rig, EMPTY_CHAT)  # the first one compiles the prompts

    full, empty = zip(
        *((_opening(rig, CHAT), _opening(rig, EMPTY_CHAT)) for _ in range(scaled(20))), strict=True
    )
    if not any("before lot" in call.prompt for call in rig.model.calls):
        raise RuntimeError("PassTo showed no seat any of the rules")
    name = f"A council opens on {decisions:,} decisions, {rules:,} rules, p50"
    yield Figure(name, percentile(full, 50), "ms", at_most=100)
    yield Figure("  p95", percentile(full, 95), "ms", at_most=100)
    yield Figure("  p50 in a new group", percentile(empty, 50), "ms")


def _opening(rig: Rig, chat: int) -> float:
    """Milliseconds from the request until the first seat is asked."""
    topic, calls = meet(rig, REQUEST, until="Recorded as", chat=chat)
    return 1000 * (calls[0].at - topic.request.at)


def _fill(rig: Rig, decisions: int, rules: int) -> None:
    """Through the store's own writes. Half of the decisions are overdue, and were reminded of."""
    chat, dice, now = Chat(id=CHAT), Random(1), time.time()

    def words(number: int) -> str:
        return f"{dice.choice(_VERBS)} the {dice.choice(_THINGS)} before lot {number} leaves"

    with rig.embedded_redis() as client:
        ledger, memory = Ledger(client), Memory(client)
        for number in range(decisions):
            due = now + (DAY if number % 2 else -DAY)
            decision = Decision(
                task="T0",
                meeting="council",
                question=words(number).replace("before", "when") + "?",
                outcome="decided",
                action="Go ahead.",
                at=due - 14 * DAY,
                review_at=due,
            )
            with client.pipeline() as tx:
                ledger.reminded(tx, chat.key, ledger.enter(tx, chat, decision).id)
                tx.execute()
        for number in range(rules):
            rule = Rule(
                text=words(number), industry=GENERAL, scope=ALWAYS, standing=Standing.CONFIRMED, renewed=now
            )
            with client.pipeline() as tx:
                memory.add(tx, chat, rule)
                tx.execute()
