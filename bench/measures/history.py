"""An agent's search through one group's long past, and the size of a request beside that past."""

import random
import time
from collections.abc import Iterator
from contextlib import closing
from itertools import accumulate
from typing import Any

from bench.figures import Figure, percentile
from bench.measures import Scaled, warm_passto
from bench.rig import GROUPS, Rig, report
from passto.rehearsal.models_api import Calls
from protocol.chat import Chat
from protocol.ledger.decisions import Decision
from protocol.units import DAY
from store.connection import key
from store.server import socket_url
from store.store import Store

CHAT = Chat(id=GROUPS[0])
QUERIES = {
    "a word that one has": "zeppelin",
    "a word that none has": "narwhal",
    "common words": "w1 w2 w3",
    "a question of 16 terms": " ".join(f"w{2**n}" for n in range(16)),
    "a Chinese word that one has": "飞艇",
}
_VOCABULARY, _WORDS, _BATCH = 50_000, 300, 50


def measure(rig: Rig, scaled: Scaled) -> Iterator[Figure]:
    warm_passto(rig)
    rig.relays(1, chat=CHAT.id)
    with closing(Store(socket_url(rig.folder / "data"))) as store, rig.embedded_redis() as client:
        oldest = _fill(store, client, count := scaled(100_000))
        rig.wait(lambda: not client.info("persistence")["aof_rewrite_in_progress"])
    for name, query in QUERIES.items():
        searches = [_search(rig, query) for _ in range(5)]
        if ("one has" in name and "none" not in name) != searches[0][1].startswith(f"{oldest} "):
            raise RuntimeError(f"The search for {name} gave: {searches[0][1]}")
        took = percentile((took for took, _ in searches), 50)
        yield Figure(f"search_history in {count:,} tasks, {name}, p50", took, "ms", at_most=200)
    size = int(rig.model.calls[-2].headers["content-length"])
    yield Figure("  a one-line request beside them", size, "bytes", at_most=10_000)


def _search(rig: Rig, query: str) -> tuple[float, str]:
    """From the model's call of the tool to its next request, so with the way there and back."""
    times = []

    def script(call: Any) -> Any:
        times.append(time.perf_counter())
        if call.results:
            return report(call.model) | {"ready_for_build": False}
        return Calls(("search_history", {"query": query}))

    rig.model.script = script
    rig.finish(rig.ask(chat=CHAT.id), posts=1)
    return 1000 * (times[1] - times[0]), rig.model.calls[-1].results[0]


def _fill(store: Store, client: Any, count: int) -> str:
    """Tasks with a real one's journal and their own terms, and a decision for each 50. Gives the oldest."""
    last = client.incrby(key("tasks", "last_id"), count)
    specimen, dice = store.tasks.get(f"T{last - count}"), random.Random(0)
    assert specimen is not None
    words = [f"w{rank}" for rank in range(1, _VOCABULARY + 1)]
    zipf, pipe = list(accumulate(1 / rank for rank in range(1, _VOCABULARY + 1))), client.pipeline(False)
    first = last - count + 1
    for number in range(first, last + 1):
        terms = dice.choices(words, cum_weights=zipf, k=_WORDS)
        task = specimen.model_copy(update={"id": f"T{number}", "excerpt": " ".join(terms[:20])})
        store.tasks.save(pipe, task, [], None)
        pipe.copy(key("journal", specimen.id), key("journal", task.id))
        store.tasks.concordance.enter(pipe, CHAT, task.id, terms + ["zeppelin", "飞艇"] * (number == first))
        if number % _BATCH == 0 or number == last:
            decision = Decision(
                task=task.id, meeting="review", question=task.excerpt, outcome="approve", action="Do it"
            )
            store.ledger.enter(pipe, CHAT, decision.but(at=task.created, review_at=task.created + 14 * DAY))
            pipe.execute()
    return f"T{first}"
