"""One agent's process: threads take its RQ jobs, and one event loop with warm clients carries them out."""

import asyncio
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import cycle
from uuid import uuid4

import structlog

from config.runtime.bot_client import CONNECTIONS
from config.runtime.settings import Config
from protocol.failure import Cause, Failure
from protocol.orders import Lane, RunTool
from store.connection import LONGEST_BLOCK
from store.errors import Outage
from store.inbox import Woken
from store.orders import Claim
from store.store import Store
from workers.outcome import Outcome, PutBack, once_redis_answers
from workers.runner import Runner

log = structlog.get_logger()

BEAT = 1.0
_LAST_SENDS = 2.0  # seconds that a stop waits for posts on their way, whose fate would else be unknown
_POSTS_FIRST = [(Lane.POST, Lane.GESTURE)]
_TAKING_TURNS = [(Lane.THINK, Lane.BACKLOG), (Lane.BACKLOG, Lane.THINK)]


class Worker:
    def __init__(self, agent: str, store: Store, config: Callable[[], Config]) -> None:
        self._agent, self._store, self._config = agent, store, config
        self._holder, self._bot = uuid4().hex, config().agents[agent].bot_id
        self._running: dict[str, tuple[Claim, asyncio.Task[None]]] = {}
        self._stopping = threading.Event()
        # Threads of their own: tools can keep the loop's busy for longer than a lease lasts.
        self._bookkeepers = ThreadPoolExecutor(4)
        self._runner = Runner(agent, store, config())

    async def serve(self) -> None:
        """Until cancelled."""
        loop, concurrency = asyncio.get_running_loop(), self._config().agents[self._agent].concurrency
        for lanes, slots in ((_POSTS_FIRST, CONNECTIONS), (_TAKING_TURNS, concurrency)):
            threading.Thread(target=self._take_jobs, args=(loop, lanes, slots), daemon=True).start()
        log.info("worker.ready", agent=self._agent)
        try:
            await self._keep_leases()
        finally:
            await self._stop()

    def _take_jobs(
        self, loop: asyncio.AbstractEventLoop, lanes: Iterable[tuple[Lane, ...]], slots: int
    ) -> None:
        """Takes a job only with a slot free, so that the agent's other processes get their share."""
        orders, free = self._store.orders, threading.Semaphore(slots)
        for preferred in cycle(lanes):
            free.acquire()
            claim = None
            try:
                job = orders.next_job(self._agent, preferred, LONGEST_BLOCK)
                if self._stopping.is_set():
                    return
                pace = self._config().telegram.group_messages_per_minute
                claim = job and orders.claim(job, self._holder, self._bot, pace)
            except Exception as error:
                if not isinstance(error, Outage):
                    log.exception("job.unreadable")
                if self._stopping.wait(0.25):
                    return
            if claim:
                loop.call_soon_threadsafe(self._start, claim, free)
            else:
                free.release()

    def _start(self, claim: Claim, free: threading.Semaphore) -> None:
        order_id = claim.order.id
        if order_id in self._running:  # its lease ran out while this process was at it, and is ours again
            free.release()
            return

        def finished(_: object) -> None:
            del self._running[order_id]
            free.release()

        task = asyncio.create_task(self._carry_out(claim))
        task.add_done_callback(finished)
        self._running[order_id] = claim, task

    async def _carry_out(self, claim: Claim) -> None:
        order = claim.order
        structlog.contextvars.bind_contextvars(task=order.task, step=order.step)
        try:
            outcome = await self._runner.attempt(self._config(), claim)
        except asyncio.CancelledError:
            if order.task and not self._stopping.is_set():  # the task may be waiting for what this try cost
                self._bookkeepers.submit(self._store.inbox.add, [Woken(task=order.task)])
            raise
        except Outage:
            outcome = PutBack(BEAT, unsure=isinstance(order.work, RunTool) and order.is_irrevocable)
        except Exception:
            log.exception("order.crashed")
            outcome = Failure(cause=Cause.INTERNAL)
        await once_redis_answers(partial(self._record, claim, outcome), self._bookkeepers)

    def _record(self, claim: Claim, outcome: Outcome) -> None:
        if isinstance(outcome, PutBack):
            self._store.orders.put_back(claim.order, self._holder, outcome.delay, unsure=outcome.unsure)
        else:
            self._store.orders.settle(claim.order, outcome)

    async def _keep_leases(self) -> None:
        reachable = True
        while True:
            try:
                settled = await asyncio.get_running_loop().run_in_executor(
                    self._bookkeepers, self._beat, list(self._running)
                )
            except Outage as outage:
                if reachable:
                    log.error(
                        "redis.unavailable", reason=str(outage), effect="work waits, and nothing is lost"
                    )
                reachable, settled = False, []
            else:
                if not reachable:
                    log.info("redis.back")
                reachable = True
            self._abort(settled)
            await asyncio.sleep(0.25 if not reachable else BEAT if self._running else 2 * BEAT)

    def _beat(self, order_ids: list[str]) -> list[str]:
        self._store.presence.beat(self._agent)
        return self._store.orders.renew(order_ids, self._holder) if order_ids else []

    def _abort(self, order_ids: Iterable[str]) -> list[Claim]:
        running = (self._running[order_id] for order_id in order_ids if order_id in self._running)
        return [claim for claim, task in running if not claim.order.is_irrevocable and task.cancel()]

    async def _stop(self) -> None:
        self._stopping.set()
        with suppress(Outage):
            for claim in self._abort(self._running):
                self._record(claim, PutBack(0))
        if tasks := [task for _, task in self._running.values()]:
            _, late = await asyncio.wait(tasks, timeout=_LAST_SENDS)
            for task in late:
                task.cancel()
        await self._runner.close()
        self._bookkeepers.shutdown(wait=False)
