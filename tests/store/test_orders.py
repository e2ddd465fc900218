from contextlib import closing
from datetime import date

import pytest

from protocol.card import Card
from protocol.chat import Chat, Place
from protocol.core.steps import Sent
from protocol.failure import Cause, Failure
from protocol.orders import Edit, Lane, Order, Send, ShowTyping
from protocol.team import ENGLISH
from protocol.text import Text
from store.orders import LEASE
from store.store import Store

POST = Send(card=Card(text=Text("hello")))
PROGRESS = Edit(place=Place(account="brain", chat=-1, message=1), text=Text("still working"))
CANCELLED = Failure(cause=Cause.CANCELLED)


class Desk:
    def __init__(self, url):
        self.now = 1000.0
        self.store = Store(url, lambda: self.now)
        self.orders, self.close = self.store.orders, self.store.close

    def place(self, name, work=POST, chat=-1, agent="brain", **more):
        lane = Lane.POST if work is POST else Lane.GESTURE
        order = Order(
            id=name, agent=agent, lane=lane, chat=Chat(id=chat), language=ENGLISH, work=work, **more
        )
        self.orders.place(order)
        return order

    def claims(self, after=0, holder="one", agent="brain"):
        self.now += after
        self.orders.requeue_due()
        jobs = iter(lambda: self.orders.next_job(agent, [Lane.POST, Lane.GESTURE], None), None)
        return [claim for job in jobs if (claim := self.orders.claim(job, holder, 4))]

    def sent(self, after=0, agent="brain"):
        claims = self.claims(after, agent=agent)
        for claim in claims:
            self.orders.settle(claim.order, None)
        return [claim.order.id for claim in claims]

    def results(self):
        found = []
        while self.store.inbox.length():
            with self.store.first_event(0, date.min) as (tx, item):
                found.append(item.event().result)
                self.store.inbox.remove(tx, item)
        return found


@pytest.fixture
def desk(redis_url):
    with closing(Desk(redis_url)) as desk:
        yield desk


def test_the_pace_is_a_bucket_that_keeps_the_order_for_each_bot_and_chat(desk):
    for name in "abcdzy":
        desk.place(name)
    desk.place("elsewhere", chat=-2)
    desk.place("other_bot", agent="builder")
    assert desk.sent() == ["a", "b", "c", "d", "elsewhere"]
    assert desk.sent(agent="builder") == ["other_bot"]
    assert [desk.sent(after) for after in (14, 1, 14, 1)] == [[], ["z"], [], ["y"]]

    desk.now += 3600
    for name in "efghi":
        desk.place(name)
    assert desk.sent() == ["e", "f", "g", "h"]


def test_progress_gives_way_to_posts(desk):
    desk.place("early", PROGRESS)
    assert desk.sent() == ["early"]
    desk.place("late", PROGRESS)
    desk.place("typing", ShowTyping())
    for name in "abc":
        desk.place(name)
    assert desk.sent() == ["a", "b", "c", "typing"]
    assert desk.sent(after=120) == []


def test_progress_ends_with_the_call_that_it_shows(desk):
    call = desk.place("call", agent="builder")
    desk.place("progress", PROGRESS, during="call")
    desk.orders.settle(call, None)
    assert desk.sent() == []


def test_a_429_holds_posts_back_and_drops_gestures(desk):
    desk.orders.hold_back(desk.place("post"), 30)
    desk.place("typing", ShowTyping())
    assert [desk.sent(after) for after in (0, 29, 1, 60)] == [[], [], ["post"], []]


def test_a_lease_holds_while_it_is_renewed_and_its_loss_leaves_the_outcome_unknown(desk):
    order = desk.place("post")
    desk.claims()
    desk.now += LEASE - 1
    assert desk.orders.renew(["post", "gone"], "one") == ["gone"]
    assert desk.claims(after=LEASE - 1, holder="two") == []
    (second,) = desk.claims(after=1, holder="two")
    assert (second.tries, second.unsure) == (2, 1)

    desk.orders.put_back(order, "one", 0)
    assert desk.claims(holder="three") == []
    desk.orders.put_back(order, "two", 0)
    assert [(claim.tries, claim.unsure) for claim in desk.claims(holder="three")] == [(3, 1)]


def test_a_lost_job_is_queued_again_and_a_waiting_one_only_once(desk):
    desk.place("post")
    for _ in range(3):
        desk.now += LEASE
        desk.orders.requeue_due()
    assert [desk.orders.next_job("brain", [Lane.POST], None) for _ in range(2)] == ["post", None]
    assert [claim.unsure for claim in desk.claims(after=LEASE)] == [0]


def test_the_first_result_counts_and_a_tried_order_can_be_spared(desk):
    tried = desk.place("tried", task="T1")
    desk.claims()
    untried = desk.place("untried", task="T1")
    with desk.store.transaction() as tx:
        for name in ("tried", "untried"):
            desk.orders.withdraw(tx, name, "T1", CANCELLED, spare_if_tried=True)
    for order in (untried, tried, tried):
        desk.orders.settle(order, Sent())
    assert desk.results() == [CANCELLED, Sent()]
    assert desk.claims(after=60) == []
