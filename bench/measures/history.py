"""An agent's search through one group's long past."""

import random
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from itertools import accumulate
from timeit import repeat
from typing import Any

from bench.figures import Figure, percentile
from bench.measures import Scaled, warm_passto
from bench.rig import GROUPS, Rig
from config.loading.live import LiveConfig
from protocol.chat import Chat
from protocol.core.asking import Serve
from protocol.ledger.decisions import Decision
from protocol.task import Task
from protocol.tools import ToolCall
from protocol.units import DAY
from router.context import Context
from router.features import ABILITIES
from router.tools import serve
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
_RARE = ["zeppelin", "飞艇"]
_VOCABULARY, _WORDS, _BATCH = 50_000, 300, 50


def measure(rig: Rig, scaled: Scaled) -> Iterator[Figure]:
    warm_passto(rig)
    rig.relays(1, chat=CHAT.id)
    with closing(Store(socket_url(rig.folder / "data"))) as store, rig.embedded_redis() as client:
        asking = store.tasks.get(f"T{int(client.get(key('tasks', 'last_id')) or 0)}")
        assert asking is not None
        oldest = _fill(store, client, asking, count := scaled(100_000))
        rig.wait(lambda: not client.info("persistence")["aof_rewrite_in_progress"])
        config = LiveConfig(rig.config, variables=rig.secrets).current
        cx = Context(store, client.pipeline(), config, store.now(), 0, ABILITIES)
        for name, query in QUERIES.items():
            call = Serve(call=ToolCall(id="1", name="search_history", arguments={"query": query}))
            found = serve(call, cx, asking).text
            if (query in _RARE) != found.startswith(f"{oldest} "):
                raise RuntimeError(f"The search for {name} gave: {found}")
            took = percentile(repeat(partial(serve, call, cx, asking), number=1, repeat=9), 50)
            yield Figure(f"search_history in {count:,} tasks, {name}, p50", 1000 * took, "ms", at_most=200)


def _fill(store: Store, client: Any, specimen: Task, count: int) -> str:
    """Tasks with a real one's journal and their own terms, and a decision for each 50. Gives the oldest."""
    last = client.incrby(key("tasks", "last_id"), count)
    dice = random.Random(0)
    words = [f"w{rank}" for rank in range(1, _VOCABULARY + 1)]
    zipf, pipe = list(accumulate(1 / rank for rank in range(1, _VOCABULARY + 1))), client.pipeline(False)
    first = last - count + 1
    for number in range(first, last + 1):
        terms = dice.choices(words, cum_weights=zipf, k=_WORDS)
        task = specimen.model_copy(update={"id": f"T{number}", "excerpt": " ".join(terms[:20])})
        store.tasks.save(pipe, task, [], None)
        pipe.copy(key("journal", specimen.id), key("journal", task.id))
        store.tasks.concordance.enter(pipe, CHAT, task.id, terms + _RARE * (number == first))
        if number % _BATCH == 0 or number == last:
            decision = Decision(
                task=task.id, meeting="review", question=task.excerpt, outcome="approve", action="Do it"
            )
            store.ledger.enter(pipe, CHAT, decision.but(at=task.created, review_at=task.created + 14 * DAY))
            pipe.execute()
    return f"T{first}"
