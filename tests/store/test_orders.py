from contextlib import closing
from datetime import date

import pytest
import redis

from protocol.card import Card
from protocol.chat import Chat, Person, Place
from protocol.core.steps import Sent
from protocol.failure import Cause, Failure
from protocol.orders import Edit, Lane, Order, Send, ShowTyping
from protocol.team import ENGLISH
from protocol.text import Text
from store.orders import LEASE
from store.store import Store

POST = Send(card=Card(text=Text("hello")))
ACK = POST.but(once=True)
PROGRESS = Edit(place=Place(account="brain", chat=-1, message=1), text=Text("still working"))
CANCELLED = Failure(cause=Cause.CANCELLED)
BOTS = {"router": 1, "brain": 2, "builder": 3, "planner": 2}  # Planner is Brain, renamed


class Desk:
    def __init__(self, url):
        self.now = 1000.0
        self.store = Store(url, lambda: self.now)
        self.orders, self.close = self.store.orders, self.store.close

    def place(self, name, work=POST, chat=-1, agent="brain", **more):
        lane = Lane.POST if isinstance(work, Send) else Lane.GESTURE
        order = Order(
            id=name, agent=agent, lane=lane, chat=Chat(id=chat), language=ENGLISH, work=work, **more
        )
        self.orders.place(order)
        return order

    def claims(self, after=0, holder="one", agent="brain"):
        self.now += after
        self.orders.requeue_due()
        jobs = iter(lambda: self.orders.next_job(agent, [Lane.POST, Lane.GESTURE], None), None)
        return [claim for job in jobs if (claim := self.orders.claim(job, holder, BOTS[agent], 4))]

    def sent(self, after=0, agent="brain"):
        claims = self.claims(after, agent=agent)
        for claim in claims:
            self.orders.settle(claim.order, None)
        return [claim.order.id for claim in claims]

    def fill(self):
        for number in range(4):
            self.place(f"filler{number}", task="T0")
        assert len(self.sent()) == 4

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


def test_the_pace_is_a_sliding_window_for_each_bot_and_chat(desk):
    desk.place("a", task="T1")
    assert desk.sent() == ["a"]
    desk.now += 30
    for name in "bcdefg":
        desk.place(name, task="T1")
    desk.place("elsewhere", chat=-2)
    desk.place("other_bot", agent="builder")
    assert desk.sent() == ["b", "c", "d", "elsewhere"]
    assert desk.sent(agent="builder") == ["other_bot"]
    assert [desk.sent(after) for after in (30, 1, 29, 1)] == [[], ["e"], [], ["f", "g"]]


def test_a_post_counts_from_the_end_of_its_send(desk):
    for name in "abcde":
        desk.place(name, task="T1")
    slow = desk.claims()
    desk.now += 4
    for claim in slow:
        desk.orders.settle(claim.order, None)
    assert [desk.sent(after) for after in (60, 1)] == [[], ["e"]]


def test_those_that_wait_go_by_urgency_and_then_by_the_age_of_their_work(desk):
    desk.fill()
    desk.place("meeting", POST.but(gives_way=True), task="T1", since=1)
    desk.place("answer", since=2)
    for number in (6, 5, 4, 3):
        desk.place(f"result{number}", task=f"T{number}", since=number)
    desk.place("warning", POST.but(urgent=True), since=9)
    assert desk.sent() == []
    assert sorted(desk.sent(61)) == ["result3", "result4", "result5", "warning"]
    assert sorted(desk.sent(61)) == ["answer", "meeting", "result6"]


def test_an_ack_leaves_room_for_every_done_and_lets_its_task_go_on(desk):
    for task in ("T1", "T2", "T3"):
        desk.place(f"{task}-ack", ACK, task=task)
    assert desk.sent() == ["T1-ack", "T2-ack"]
    assert desk.results() == [Sent()]
    for task in ("T1", "T2"):
        desk.place(f"{task}-done", task=task, overtakes=f"{task}-ack")
    assert desk.sent() == ["T1-done", "T2-done"]
    assert desk.sent(61) == ["T3-ack"]


def test_a_done_drops_an_ack_that_waits_and_waits_for_one_on_its_way(desk):
    desk.fill()
    for task in ("T1", "T2"):
        desk.place(f"{task}-ack", ACK, task=task)
    desk.sent()
    desk.place("T1-done", task="T1", overtakes="T1-ack")
    desk.sent()
    claims = {claim.order.id: claim.order for claim in desk.claims(61)}
    assert claims.keys() == {"T1-done", "T2-ack"}
    desk.place("T2-done", task="T2", overtakes="T2-ack")
    assert desk.sent() == []
    desk.orders.settle(claims["T2-ack"], None)
    assert desk.sent() == ["T2-done"]


def test_refusals_that_wait_with_one_reason_go_as_one_of_at_most_sixty(desk):
    desk.fill()
    for member in range(70):
        desk.place(f"busy{member:02}", POST.but(refused=(Person(id=member, name="A\nname"),)))
    desk.place("another_topic", POST.but(topic=7, refused=(Person(id=70, name="Ann"),)))
    desk.sent()
    named = []
    for after in (61, 16, 16):
        for claim in desk.claims(after):
            named.append([member.id for member in claim.order.work.refused])
            desk.orders.settle(claim.order, None)
    assert sorted(named) == [list(range(60)), list(range(60, 70)), [70]]


def test_an_order_that_vanished_holds_no_room(desk, redis_url):
    desk.fill()
    for name in "wxyz":
        desk.place(name, task="T1")
    desk.sent()
    with redis.Redis.from_url(redis_url) as client:
        client.delete(*(f"passto:order:{name}" for name in "wxyz"))
    desk.now += 61
    desk.place("later", task="T2", since=1)
    assert desk.sent() == ["later"]


def test_progress_gives_way_to_posts(desk):
    desk.place("early", PROGRESS)
    assert desk.sent() == ["early"]
    desk.place("late", PROGRESS)
    desk.place("typing", ShowTyping())
    for name in "abc":
        desk.place(name, task="T1")
    assert desk.sent() == ["a", "b", "c", "typing"]
    assert desk.sent(after=120) == []


def test_progress_ends_with_the_call_that_it_shows(desk):
    call = desk.place("call", agent="builder")
    desk.place("progress", PROGRESS, during="call")
    desk.orders.settle(call, None)
    assert desk.sent() == []


def test_a_renamed_agent_keeps_its_bots_pace(desk):
    desk.fill()
    desk.place("post", agent="planner")
    assert [desk.sent(after, agent="planner") for after in (0, 61)] == [[], ["post"]]


def test_a_429_holds_posts_back_and_drops_gestures(desk):
    post = desk.place("post")
    desk.orders.hold_back(*desk.claims(), 30)
    desk.orders.put_back(post, "one", 0, unsure=False)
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
