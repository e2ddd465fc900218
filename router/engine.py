"""Takes one event at a time from the inbox, and commits all that follows from it in one transaction."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import structlog

from config.runtime.settings import Config
from protocol.chat import Joined, Pressed, Said, Upgraded
from protocol.core.steps import Status
from protocol.orders import Edit
from protocol.task import Task
from protocol.wording import Phrase, day_of
from router.alerts import alert
from router.context import Context, is_offline
from router.events import assembling, messages, scripts
from router.events.presses import press
from router.features import ABILITIES, FEATURES
from router.features.schedules import runs
from router.features.usage import warn_of_budget
from router.operating import notices
from router.operating.stopwatch import timed
from router.run import Broken, Run
from store.connection import Transaction
from store.errors import Outage, Overtaken, Unreachable
from store.inbox import Alert, Asked, Due, Event, Item, Proposal, Released, Settled, Transcribed, Woken
from store.store import Store

log = structlog.get_logger()

TICK, CHASE = 1.0, 0.25  # seconds between two looks at the timers, and at the orders that are under way
_NEVER = float("-inf")
_GRACE = 1.5  # seconds for workers to renew their leases after an outage, before any counts as lost
_STALL = 3.0  # a longer gap between two ticks means that this process, or Redis, was away


class Engine:
    def __init__(self, store: Store, config: Callable[[], Config]) -> None:
        self._store, self._config = store, config
        self._awake_since = float("inf")
        self._ticked: float | None = None  # while it serves

    def serve(self, on_duty: threading.Event, stop: threading.Event) -> None:
        self._ticked, chased, said = _NEVER, _NEVER, ""
        is_busy = True
        while not stop.is_set():
            if not on_duty.wait(CHASE):
                continue
            try:
                now = self._store.now()
                is_chasing = is_busy and now - chased >= CHASE
                if not 0 <= now - self._ticked < TICK or (is_chasing and self._store.bundles.slots()):
                    is_busy = self.tick() or self._store.orders.are_under_way()
                    self._ticked = chased = now
                elif is_chasing:
                    self._chase()
                    chased = now
                is_busy |= self.step(wait=CHASE if is_busy else TICK)
            except Outage as outage:
                if not isinstance(outage, Unreachable) and str(outage) != said:  # a worker reports those
                    log.error("redis.refused", reason=(said := str(outage)))
                self._ticked = _NEVER
                stop.wait(CHASE)

    def step(self, wait: float = 0) -> bool:
        """Handles the first event. Returns whether there was one."""
        inbox, item, event = self._store.inbox, None, None
        try:
            today = day_of(self._store.now(), self._config().timezone)
            with self._store.first_event(wait, today) as (tx, item):
                if item is None:
                    return False
                if _handle(self._in(tx), event := item.event(), item.at):
                    inbox.remove(tx, item)
        except Overtaken:
            pass
        except Outage:
            raise
        except Exception as error:  # one bad event must not block the rest
            if item is None:
                raise
            log.exception("event.set_aside")
            inbox.set_aside(item.raw)
            with self._context() as cx:
                said = (
                    assembling.give_up(cx, event)
                    if isinstance(event, Said | Released | Transcribed)
                    else None
                )
                if isinstance(event, Due):
                    runs.give_up(cx, event)
                elif task := cx.store.tasks.get(_at_fault(error, event, item)):
                    _stop_visibly(cx, task)
                elif said:
                    messages.apologise(cx, said)
                inbox.remove(cx.tx, item)
        return True

    def tick(self) -> bool:
        """Does what time alone calls for. Returns whether a message is held."""
        store = self._store
        self._chase()
        store.holdings.sweep()
        store.capacity.look_out()
        with self._context() as cx:
            store.tasks.evict(cx.tx, cx.config.limits.storage)
            for look in (look for feature in FEATURES for look in feature.on_tick):
                look(cx)
            notices.settle_joins(cx)
            store.timers.ring(cx.tx, cx.now)
            return assembling.look(cx)
        return True  # it was overtaken

    def _chase(self) -> None:
        """Queues again the orders that are due, and wakes the tasks whose workers are offline."""
        store, now = self._store, self._now()
        if now < self._awake_since + _GRACE:
            return
        overdue = store.orders.requeue_due()
        agents = {order.agent for order in overdue}
        offline = {agent for agent in agents if is_offline(store, agent, now, self._awake_since)}
        store.inbox.add(Woken(task=task) for task in {each.task for each in overdue if each.agent in offline})

    @contextmanager
    def _context(self) -> Iterator[Context]:
        with suppress(Overtaken), self._store.transaction() as tx:
            yield self._in(tx)

    def _in(self, tx: Transaction) -> Context:
        now = self._now()
        return Context(self._store, tx, self._config(), now, self._awake_since, ABILITIES)

    def _now(self) -> float:
        now = self._store.now()
        was_away = self._ticked is not None and abs(now - self._ticked) >= _STALL
        self._awake_since = now if was_away else min(self._awake_since, now)
        return now


def _handle(cx: Context, event: Event, at: float) -> bool:
    """False where the event is to come again."""
    with timed(cx.store, event):
        return _route(cx, event, at)


def _route(cx: Context, event: Event, at: float) -> bool:
    match event:
        case Said():
            return assembling.arrive(cx, event, at)
        case Released():
            assembling.release(cx, event.slot)
        case Transcribed():
            assembling.transcribed(cx, event)
        case Asked():
            scripts.take(cx, event)
        case Pressed():
            press(cx, event, at)
        case Settled():
            if (task := cx.store.tasks.get(event.task)) and event.order in task.pending:
                Run(cx, task).settling(event.order, event.result).advance()
                warn_of_budget(cx, task.chat, task.topic, task.language, event.result)
            elif task and event.order == task.delegated:
                cx.delivered[event.order] = event.result
                Run(cx, task).advance()
        case Woken():
            _wake(cx, event.task)
        case Due():
            runs.wake(cx, event)
        case Upgraded():
            if cx.store.chats.find(event.old).was is None:
                cx.store.chats.upgrade(cx.tx, event.old, event.new)
                alert(cx, "upgraded", old=event.old, new=event.new)
        case Joined():
            notices.joined(cx, event)
        case Proposal():
            notices.propose(cx, event)
        case Alert():
            alert(cx, event.phrase, **event.values)
    return True


def _wake(cx: Context, task_id: str) -> None:
    if (task := cx.store.tasks.get(task_id)) is None:
        return
    expiry = task.since + cx.config.limits.retention
    if not task.status.expires:
        Run(cx, task).advance()
    elif cx.now >= expiry:
        cx.store.tasks.delete(cx.tx, task)
    else:
        cx.store.tasks.save(cx.tx, task, [], wake=expiry)


def _at_fault(error: Exception, event: Event | None, item: Item) -> str:
    """The task that an event failed for, if any."""
    if isinstance(error, Broken):
        return error.task
    return event.task if isinstance(event, Woken) else item.task


def _stop_visibly(cx: Context, task: Task) -> None:
    for order in filter(None, (*task.pending, task.ack)):
        cx.store.orders.withdraw(cx.tx, order, task.id, None, spare_if_tried=False)
    if place := task.offer and task.offer.place:
        cx.gesture(place.account, task.chat, Edit(place=place))
    task.status, task.since, task.broken, task.pending, task.offer = Status.FAILED, cx.now, True, {}, None
    cx.store.tasks.file(cx.tx, task)
    cx.store.floors.follow(cx.tx, task)
    cx.store.schedules.follow(cx.tx, task)
    cx.store.tasks.save(cx.tx, task, [], wake=cx.now + cx.config.limits.retention)
    cx.say_about(task, Phrase.of("task.broken"), rings=True)
    alert(cx, "broken", task=task.id, chat=task.chat.id)
