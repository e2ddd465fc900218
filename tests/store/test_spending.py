from contextlib import closing
from datetime import date

import pytest

from protocol.chat import Chat
from protocol.orders import Lane
from protocol.spend import Spend
from store.orders import LEASE
from tests.engine.rig import Rig, config_for
from tests.team import GROUP

TODAY, CHAT = date(2027, 1, 15), Chat(id=GROUP)
RESERVED = Spend(dollars=0.25, tokens=1_200_000)


@pytest.fixture
def rig(tmp_path, redis_url):
    """Brain is at a model call, and has reserved for it."""
    with closing(Rig(redis_url, config_for(tmp_path))) as rig:
        rig.say("@router_bot plan it")
        rig.run(until=lambda: rig.store.orders.queued("brain")[Lane.THINK])
        (rig.order,) = (claim.order.id for claim in rig.claim_all())
        rig.store.spending.reserve(TODAY, CHAT, rig.order, RESERVED, RESERVED + RESERVED)
        yield rig


def test_a_lost_try_is_booked_once_at_what_was_reserved(rig):
    spending = rig.store.spending
    assert spending.earlier_tries(TODAY, CHAT, rig.order) == Spend()
    rig.skip(LEASE + 1)
    assert [spending.earlier_tries(TODAY, CHAT, rig.order) for _ in range(2)] == [RESERVED] * 2
    assert spending.by_agent([TODAY], CHAT) == {"brain": RESERVED}


def test_a_try_that_was_booked_before_the_kill_counts_as_booked(rig):
    rig.store.spending.book(TODAY, CHAT, rig.order, "brain", cost := Spend(dollars=0.01, tokens=7))
    rig.skip(LEASE + 1)
    assert rig.store.spending.earlier_tries(TODAY, CHAT, rig.order, as_holder=True) == cost
    assert rig.store.spending.on(TODAY, CHAT) == cost


def test_a_lost_try_counts_for_a_task_that_is_cancelled_before_the_next(rig):
    rig.skip(LEASE + 1)
    rig.say("/cancel T1")
    rig.run()
    assert "Budget: $0.25 of $1.00" in rig.posts[1].text
    assert rig.store.spending.on(TODAY, CHAT) == RESERVED
