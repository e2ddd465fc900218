"""Faults that need a clock moved by hand, or a step stopped half-way."""

import pytest

from protocol.task import SPOILED
from protocol.units import DAY, MINUTE
from router.engine import Engine
from store.orders import LEASE
from tests.engine.rig import Fate
from tests.relay.talk import ASKS, BRAIN
from tests.team import RELAY

REQUEST = "@router_bot write the launch plan"


def until_posted(rig, count):
    rig.run(until=lambda: len(rig.posts) == count)
    while rig.engine.step():
        pass


def test_an_offline_worker_is_said_once_and_the_task_goes_on_when_it_is_back(rig):
    rig.away = {"builder"}
    rig.say(REQUEST)
    for seconds, heard in ((0, BRAIN), (25, BRAIN), (10, [*BRAIN, "router"]), (60, [*BRAIN, "router"])):
        rig.skip(seconds)
        rig.run()
        assert rig.heard() == heard
    assert "Builder is offline" in rig.posts[-1].text
    rig.recover()
    assert rig.heard()[4:] == RELAY[3:]


def test_a_router_that_was_away_itself_calls_nobody_offline(rig):
    rig.away = {"brain"}
    rig.say(REQUEST)
    rig.run()
    rig.now += 5 * MINUTE
    rig.restart()
    rig.skip(10)
    rig.run()
    assert rig.posts == []


@pytest.mark.parametrize("posts_before", [0, 1])
def test_a_worker_that_stays_away_leaves_a_summary_at_the_deadline(rig, posts_before):
    rig.say(REQUEST)
    until_posted(rig, posts_before)
    rig.away = {"brain"}
    rig.skip(15 * MINUTE)
    rig.run()
    assert "Brain could not finish: the deadline passed" in rig.posts[-1].text
    rig.recover()
    assert rig.heard() == ["brain ACK"] * posts_before + ["router"]
    assert not rig.thoughts


def test_a_request_that_waited_two_weeks_is_reported_and_not_run(rig):
    rig.say(REQUEST)
    rig.skip(14 * DAY)
    rig.recover()
    assert rig.heard() == ["router"]
    assert "the deadline passed" in rig.posts[0].text


def test_a_job_that_waited_two_weeks_is_reported_and_not_run(team):
    team.start("router")
    team.say(REQUEST)
    team.wait(lambda: team.store.tasks.get("T1"))
    team.stop()
    team.skipped += 14 * DAY
    team.start("brain")
    team.wait(lambda: not team.redis.exists("passto:order:T1-1"))
    team.start()
    assert team.heard() == ["router"]
    assert "the deadline passed" in team.posts()[0].text
    assert not team.model.calls


def test_the_first_answer_counts_whichever_attempt_brings_it(rig):
    rig.say(REQUEST)
    until_posted(rig, 1)
    rig.answers = [ASKS]
    while not rig.thoughts:
        rig.work(Fate.PAUSED)
    rig.skip(LEASE)
    rig.run()
    rig.recover()
    assert rig.heard() == RELAY
    assert [thought.agent for thought in rig.thoughts] == ["brain", "brain", "builder"]


def test_a_cancel_while_an_ack_is_on_its_way_still_earns_a_done(rig):
    rig.say(REQUEST)
    rig.engine.step()
    while not rig.posts:
        rig.work(Fate.PAUSED)
    rig.say("/cancel T1")
    rig.run()
    rig.recover()
    assert rig.heard() == BRAIN
    assert "Status: cancelled" in rig.posts[1].text


def test_of_two_engines_on_one_event_only_one_commits(rig):
    other = Engine(rig.store, lambda: rig.config)
    rig.say(REQUEST)
    for _ in range(100):
        rig.store.before_commit = other.step
        if not (rig.engine.step() or rig.work()):
            break
    assert rig.heard() == RELAY
    assert len(rig.store.tasks.journal("T1")) == len({entry.step for entry in rig.store.tasks.journal("T1")})


def test_an_unreadable_event_blocks_no_other(rig):
    for event in (b"\xff", '{"kind": "from the future"}'):
        rig.redis.xadd("passto:inbox", {"at": rig.now, "event": event})
    rig.say(REQUEST)
    rig.run()
    assert rig.heard() == RELAY
    assert rig.redis.llen("passto:aside") == 2


@pytest.mark.parametrize("damage", ["version", "journal"])
def test_a_task_that_cannot_be_replayed_stops_visibly(rig, damage):
    rig.say(REQUEST)
    until_posted(rig, 1)
    if damage == "journal":
        rig.redis.lset("passto:journal:T1", 0, "{}")
    else:
        task = rig.store.tasks.get("T1").model_copy(update={"version": SPOILED})
        rig.redis.set("passto:task:T1", task.model_dump_json())
    rig.run()
    rig.say("/retry T1")
    rig.run()
    assert ["cannot go on" in post.text for post in rig.posts] == [False, True, True]
    rig.say(REQUEST)
    rig.run()
    assert rig.heard()[3:] == RELAY
