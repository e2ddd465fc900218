"""The console's pages over a long past, and what browsing them does to an ACK."""

import random
import threading
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from datetime import timedelta
from itertools import cycle
from typing import Any

import httpx

from bench.figures import Figure, percentile
from bench.measures import ACK, Scaled, time_to, warm_passto
from bench.rig import AGENTS, GROUPS, Rig
from bench.transcript import Topic
from passto.rehearsal.loopback import free_port
from passto.web.links import SIGN_IN
from protocol.chat import Chat
from protocol.ledger.decisions import Decision
from protocol.memory.likeness import every_term
from protocol.memory.rules import Cost, Lesson, Rule, Source
from protocol.spend import Spend
from protocol.task import Task
from protocol.units import DAY
from protocol.wording import day_of
from router.features.memory import lessons
from store.connection import key
from store.server import socket_url
from store.store import Store

PAGES = {
    "Now": "/",
    "Tasks": "/tasks",
    "Tasks, a common word": "/tasks?q=launch",
    "Tasks, a word that none has": "/tasks?q=zeppelin",
    "Tasks, a Chinese word that none has": "/tasks?q=飞艇",
    "Tasks, a word that the index cannot rule out": "/tasks?q=sprice",
    "Tasks, a status that none has": "/tasks?status=lapsed",
    "One task": "/tasks/T1",
    "Decisions": "/decisions",
    "Decisions, a word that none has": "/decisions?q=zeppelin",
    "Decisions, a full memory": f"/decisions?group={GROUPS[1]}",
    "Spend, 90 days": "/spend?days=90",
    "Policy": "/policy",
}
_WORDS = "write plan launch price order review spring market budget 新品 发布 计划 门店 供应商 报价 季度 方案"
_LESSON = Lesson(text="", source=Source.CORRECTION, cost=Cost.LOW)
_BATCH = 50
_CLICK = 0.1  # seconds from one page to the next, which is faster than a person


def measure(rig: Rig, scaled: Scaled) -> Iterator[Figure]:
    listen = f"127.0.0.1:{free_port()}"
    rig.settings["http"] = {"listen": listen}
    warm_passto(rig)
    with (
        closing(Store(socket_url(rig.folder / "data"))) as store,
        rig.embedded_redis() as client,
        httpx.Client(base_url=f"http://{listen}", trust_env=False) as browser,
    ):
        _fill(store, client, count := scaled(100_000))
        rig.wait(lambda: not client.info("persistence")["aof_rewrite_in_progress"])
        browser.get(SIGN_IN, params={"key": store.sessions.invite()})
        client.config_set("slowlog-log-slower-than", 50)
        client.config_set("slowlog-max-len", 100_000)
        client.slowlog_reset()
        for name, path in PAGES.items():
            took = percentile((_load(browser, path) for _ in range(9)), 50)
            yield Figure(f"{name}, of {count:,}, p50", took, "ms", at_most=200)
        longest = max((entry["duration"] for entry in client.slowlog_get(-1)), default=0)
        yield Figure("Longest Redis command meanwhile", longest / 1000, "ms", at_most=5)

        alone, beside = list[Topic](), list[Topic]()
        for _ in range(scaled(10)):
            alone += rig.relays(10)
            with _browsing(browser, list(PAGES.values())):
                beside += rig.relays(10)
    for percent, most in ((50, 30), (99, 100)):
        yield Figure(f"Mention to ACK while browsing, p{percent}", time_to(ACK, beside, percent), "ms", most)
        yield Figure("  with nobody browsing", time_to(ACK, alone, percent), "ms")


def _fill(store: Store, client: Any, count: int) -> None:
    """Tasks with requests of their own and no journal, a decision for each 50, rules, and 90 days' spend."""
    specimen, dice, words = store.tasks.get("T1"), random.Random(0), _WORDS.split()
    assert specimen is not None
    last, pipe = client.incrby(key("tasks", "last_id"), count), client.pipeline(transaction=False)
    for number in range(last - count + 1, last + 1):
        request, chat = " ".join(dice.choices(words, k=30)), Chat(id=dice.choice(GROUPS))
        own = {"id": f"T{number}", "excerpt": request, "chat": chat}
        task = specimen.model_copy(update=own)
        store.tasks.file(pipe, task)
        store.tasks.save(pipe, task, [], None)
        store.tasks.concordance.enter(pipe, chat, task.id, every_term(request))
        if number % _BATCH == 0 or number == last:
            store.ledger.enter(pipe, Chat(id=GROUPS[0]), _decision(task))
            pipe.execute()
    for number in range(1, lessons.MOST + 1):
        rule = Rule(id=f"R{number:04}", text=" ".join(dice.choices(words, k=12)), industry="general")
        store.memory.save(pipe, Chat(id=GROUPS[1]), rule.repeated(_LESSON, store.now()))
    pipe.execute()
    for back in range(90):
        day = day_of(store.now(), "UTC") - timedelta(back)
        for group in GROUPS:
            for agent in AGENTS:
                store.spending.book(day, Chat(id=group), "", agent, Spend(dollars=dice.random()))


def _decision(task: Task) -> Decision:
    decision = Decision(
        task=task.id, meeting="review", question=task.title, outcome="approve", action="Do it"
    )
    return decision.but(at=task.created, review_at=task.created + 14 * DAY)


def _load(browser: httpx.Client, path: str) -> float:
    began = time.perf_counter()
    browser.get(path).raise_for_status()
    return 1000 * (time.perf_counter() - began)


@contextmanager
def _browsing(browser: httpx.Client, paths: Sequence[str]) -> Iterator[None]:
    done = threading.Event()

    def browse() -> None:
        for path in cycle(random.sample(paths, len(paths))):
            _load(browser, path)
            if done.wait(_CLICK):
                return

    with ThreadPoolExecutor(1) as thread:
        browsing = thread.submit(browse)
        try:
            yield
        finally:
            done.set()
        browsing.result()
