import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import date

import pytest
import redis

from store.connection import FORMAT, ServerClock
from store.errors import Overtaken, StoreError
from store.presence import DUTY
from store.store import Store
from tests.command.watch import until


@pytest.fixture
def store(redis_url):
    with closing(Store(redis_url)) as store:
        yield store


def is_news(store, message):
    with store.transaction() as tx:
        return store.chats.is_first(tx, message)


def test_an_earlier_format_is_marked_only_by_a_daemon(store, redis_url):
    with redis.Redis.from_url(redis_url) as client:
        client.set("passto:format", 1)
        store.open()
        assert client.get("passto:format") == b"1"
        store.take_over()
        assert int(client.get("passto:format")) == FORMAT


def test_a_newer_format_is_refused_and_left_alone(store, redis_url):
    store.open()
    store.open()
    with redis.Redis.from_url(redis_url) as client:
        client.incr("passto:format")
        with pytest.raises(StoreError, match=f"has format {FORMAT + 1}.*Upgrade PassTo"):
            store.open()
        assert int(client.get("passto:format")) == FORMAT + 1


def test_a_transaction_that_fails_or_is_overtaken_writes_nothing(store):
    def interrupted(by):
        with store.transaction() as tx:
            store.chats.is_first(tx, "mine")
            by()

    with pytest.raises(ZeroDivisionError):
        interrupted(lambda: 1 / 0)
    with pytest.raises(Overtaken):
        interrupted(lambda: is_news(store, "theirs"))
    assert [is_news(store, message) for message in ("mine", "mine", "theirs")] == [True, False, False]


def test_the_clock_is_the_servers(store, monkeypatch):
    true_time = time.time()
    monkeypatch.setattr(time, "time", lambda: 0.0)
    assert store.now() == pytest.approx(true_time, abs=600)


def test_one_router_is_on_duty_at_a_time(store):
    presence = store.presence
    assert [presence.take_duty(name) for name in ("one", "two", "one")] == [True, False, True]
    presence.leave_duty("two")
    assert not presence.take_duty("two")


def test_a_wake_ends_the_wait_for_an_event_and_stores_nothing(redis_url, store):
    with redis.Redis.from_url(redis_url) as client, ThreadPoolExecutor(1) as thread:

        def readers():
            return [each for each in client.client_list() if each["cmd"] == "xread" and "b" in each["flags"]]

        def first():
            with store.first_event(3600, date.min) as (_, item):
                return item

        waiting = thread.submit(first)  # unwoken, its socket times out and it raises
        until(readers)
        store.inbox.wake()
        assert (waiting.result(), client.keys()) == (None, [])


def test_a_clock_that_is_set_back_goes_on_and_slowly_gives_up_its_lead(redis_url):
    with redis.Redis.from_url(redis_url) as client:

        def lead():
            return ServerClock(client)() - client.time()[0]

        assert lead() == pytest.approx(0, abs=30)
        client.hincrbyfloat("passto:clock", "seen", 600)  # as if it had been ten minutes later then
        assert [lead(), lead()] == pytest.approx([600, 600], abs=30)
        client.hincrbyfloat("passto:clock", "seen", -3000)
        assert lead() == pytest.approx(300, abs=30)
        client.hincrbyfloat("passto:clock", "seen", -6000)
        assert lead() == pytest.approx(0, abs=30)


def test_a_dead_routers_lease_ends_though_its_key_is_kept(redis_url):
    now = 1000
    with closing(Store(redis_url, lambda: now)) as store, redis.Redis.from_url(redis_url) as client:
        assert store.presence.take_duty("dead")
        client.persist("passto:on_duty")  # as under a clock that was set back
        assert not store.presence.take_duty("standby")
        now += DUTY
        assert store.presence.take_duty("standby")
