"""Work on its way to a worker, and the one path by which it is recovered.

An order stays here until it is settled. RQ only carries a job that names it. A worker claims the order
under a short lease, and whatever is due and has no lease is queued again: that covers a killed worker,
a lost job and a post that was put back.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from hashlib import blake2s
from typing import Literal

import redis
from rq import Queue
from rq.exceptions import DequeueTimeout
from rq.job import Job
from rq.serializers import JSONSerializer

from protocol.chat import Person
from protocol.core.journal import Result
from protocol.core.steps import Sent
from protocol.failure import Failure
from protocol.orders import Edit, Lane, Order, PopUp, Send, Transcribe
from protocol.record import Record
from protocol.speech import Transcript
from store.chats import MOVED
from store.connection import Clock, Transaction, key, script
from store.inbox import INBOX, Settled, Transcribed

LEASE = 5.0
_DUE = key("orders", "due")
_JOB = "passto.carry_out"  # RQ wants a function's name; nothing imports it
_Closing = Literal["by_worker", "unless_tried", "anyway"]


@dataclass(frozen=True)
class Claim:
    order: Order
    at: float
    tries: int  # this one included
    unsure: int  # earlier tries whose outcome nobody knows
    bot: int | None  # whose pace it takes: Telegram counts by bot, whatever its agent is called


@dataclass(frozen=True)
class Overdue:
    agent: str
    task: str


class Orders:
    def __init__(self, client: redis.Redis, now: Clock) -> None:
        self._client, self._now = client, now
        self._queue = cache(lambda agent, lane: Queue(key(agent, lane), client, serializer=JSONSerializer))
        self._claim = script(client, "order", "pace", "claim")
        self._put_back, self._settle, self._hurry = (
            script(client, "order", name) for name in ("put_back", "settle", "hurry")
        )
        self._renew, self._reap = script(client, "renew"), script(client, "reap")

    def place(self, order: Order, tx: Transaction | None = None) -> None:
        pipe = self._client.pipeline() if tx is None else tx
        self._enqueue(pipe, order.id, order.agent, order.lane, order.task, order.step, attempt=1)
        pipe.hset(_key(order.id), mapping=_fields(order))  # type: ignore[arg-type]
        pipe.zadd(_DUE, {order.id: self._now() + LEASE})
        if tx is None:
            pipe.execute()

    def next_job(self, agent: str, lanes: Sequence[Lane], wait: int | None) -> str | None:
        """The order named by the next job in the first of `lanes` that has one."""
        try:
            found = Queue.lpop([self._queue(agent, lane).key for lane in lanes], wait, self._client)
        except DequeueTimeout:
            return None
        return str(found[1].decode()) if found else None

    def claim(self, order_id: str, holder: str, bot: int | None, per_minute: int) -> Claim | None:
        """None where the order is gone, is held, or has to wait for its chat's pace."""
        keys, now = [_key(order_id), _DUE, Job.key_for(order_id), MOVED, INBOX], self._now()
        found = self._claim(keys, [order_id, holder, now, LEASE, per_minute, key(""), str(bot)])
        if not found:
            return None
        body, tries, unsure, moved_to, others = found
        order = Order.model_validate_json(body)
        if moved_to:
            order = order.but(chat=order.chat.but(id=int(moved_to), was=order.chat.id))
        if others and isinstance(work := order.work, Send):
            refused = (*work.refused, *map(Person.model_validate_json, others.splitlines()))
            order = order.but(work=work.but(refused=refused))
        return Claim(order, now, tries, unsure, bot)

    def renew(self, order_ids: Iterable[str], holder: str) -> list[str]:
        """Returns those that are settled or recalled, whose work can stop."""
        gone = self._renew([_DUE], [_key(""), holder, self._now() + LEASE, *order_ids])
        return [order_id.decode() for order_id in gone]

    def put_back(self, order: Order, holder: str, delay: float, *, unsure: bool = False) -> None:
        self._put_back([_key(order.id), _DUE], [order.id, holder, self._now(), delay, int(unsure)])

    def hold_back(self, claim: Claim, seconds: float) -> None:
        """Telegram asked this account to leave this chat alone for a while."""
        pace = key("pace", claim.bot, claim.order.chat.id)
        self._client.hset(pace, "held", self._now() + seconds)
        self._client.expire(pace, int(seconds) + 3600)

    def hurry(self, tx: Transaction, order_id: str) -> None:
        """Puts a post before all others that wait for its chat's pace."""
        self._hurry([_key(order_id), _DUE], [order_id, self._now()], client=tx)

    def settle(self, order: Order, result: Result | Transcript | None) -> None:
        """The first result counts, whichever attempt brings it."""
        if isinstance(order.work, Transcribe) and isinstance(result, Transcript | Failure):
            event: Record | None = Transcribed(slot=order.work.slot, order=order.id, result=result)
        else:
            event = _settled(order.task, order.id, result)
        self._close(self._client, order.id, event, "by_worker")

    def withdraw(
        self, tx: Transaction, order_id: str, task: str, result: Result | None, *, spare_if_tried: bool
    ) -> None:
        """Settles an order over its worker's head."""
        how: _Closing = "unless_tried" if spare_if_tried else "anyway"
        self._close(tx, order_id, _settled(task, order_id, result), how)

    def recall(self, tx: Transaction, order_id: str) -> None:
        """Has its worker stop, and takes no result from it. The order stays, to be charged and withdrawn."""
        self._settle([_key(order_id)], [order_id, "", self._now(), "recall"], client=tx)

    def are_under_way(self) -> bool:
        return bool(self._client.exists(_DUE))

    def queued(self, agent: str) -> dict[Lane, int]:
        return {lane: self._queue(agent, lane).count for lane in Lane}

    def requeue_due(self) -> list[Overdue]:
        """Returns what tasks are still waiting for, so that the engine can see who is not taking it."""
        now = self._now()
        due = self._reap([_DUE], [_key(""), now, now + LEASE, Queue.redis_queue_namespace_prefix + "passto:"])
        pipe, overdue = self._client.pipeline(), []
        for *fields, tries, is_queued in due:
            order_id, agent, lane, task, step = (field.decode() for field in fields)
            if not is_queued:
                self._enqueue(pipe, order_id, agent, Lane(lane), task, step, attempt=tries + 1)
            if task:
                overdue.append(Overdue(agent, task))
        pipe.execute()
        return overdue

    def _close(self, client: redis.Redis, order_id: str, event: Record | None, how: _Closing) -> None:
        keys = [_key(order_id), _DUE, Job.key_for(order_id), INBOX]
        self._settle(
            keys, [order_id, event.model_dump_json() if event else "", self._now(), how], client=client
        )

    def _enqueue(
        self,
        pipe: Transaction,
        order_id: str,
        agent: str,
        lane: Lane,
        task: str | None,
        step: str | None,
        attempt: int,
    ) -> None:
        queue = self._queue(agent, lane)
        queue.enqueue_job(
            queue.create_job(_JOB, args=(task, step, attempt), job_id=order_id, description=order_id),
            pipeline=pipe,
        )


def _settled(task: str | None, order_id: str, result: Result | Transcript | None) -> Settled | None:
    return Settled(task=task, order=order_id, result=result) if task and result else None


def _key(order_id: str) -> str:
    return key("order", order_id)


def _fields(order: Order) -> dict[str, str | float]:
    """All that the scripts need to know of it."""
    fields: dict[str, str | float] = {
        "body": order.model_dump_json(),
        "agent": order.agent,
        "lane": order.lane,
        "task": order.task or "",
        "step": order.step or "",
        "chat": order.chat.id,
        "pacing": _pacing(order),
        "since": order.since,
        "during": _key(order.during) if order.during else "",
    }
    if order.overtakes:
        fields["overtakes"] = order.overtakes
    match order.work:
        case Send(once=True) if order.task:
            fields["meanwhile"] = Settled(task=order.task, order=order.id, result=Sent()).model_dump_json()
        case Send(refused=[member], urgent=False) as refusal:
            fields["member"] = member.model_dump_json()
            fields["reason"] = blake2s(f"{refusal.topic} {refusal.card.text.plain}".encode()).hexdigest()
    return fields


def _pacing(order: Order) -> str:
    """See pace.lua. A sign takes no turn, and is dropped while a 429 holds."""
    match order.work:
        case Send(urgent=True):
            return "urgent"
        case Send(once=True):
            return "ack"
        case Send(gives_way=True):
            return "meeting"
        case Send():
            return "post" if order.task or order.chat.is_private else "notice"
        case Edit(is_final=True):
            return "edit"
        case Edit():
            return "spare"
        case PopUp():
            return ""
    return "sign" if order.lane is Lane.GESTURE else ""
