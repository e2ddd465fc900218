"""Several processes, and several groups, on one store."""

import asyncio
import threading

from router.service import Router
from tests.relay.talk import ALONE, BRAIN, held, taken, while_thinking
from tests.team import OTHER_GROUP, RELAY, kind
from workers.worker import Worker


def test_a_second_worker_shares_the_queue_and_a_second_router_takes_over(team):
    team.configure(agents={"brain": {"concurrency": 1}})
    team.start()
    stop = threading.Event()

    async def second_machine():
        parts = [Worker(name, team.store, lambda: team.live.current) for name in ("brain", "router")]
        parts.append(Router(team.store, lambda: team.live.current))
        serving = [asyncio.create_task(part.serve()) for part in parts]
        await asyncio.to_thread(stop.wait)
        for task in serving:
            task.cancel()
        await asyncio.wait(serving)

    team.wait(lambda: team.telegram.bots["router"].polls)
    machine = threading.Thread(target=asyncio.run, args=(second_machine(),))
    machine.start()
    try:
        with (
            while_thinking(team, "brain", "@router_bot one"),
            while_thinking(team, "brain", "@router_bot two"),
        ):
            team.stop("router")
        assert sorted(team.heard()) == sorted(RELAY * 2)
        team.say("@router_bot three")
        assert team.heard()[12:] == RELAY
        assert len(team.model.calls) == 6
    finally:
        stop.set()
        machine.join()


def test_a_worker_that_is_stopped_mid_call_takes_the_task_up_again(team):
    with while_thinking(team, "brain", "@router_bot write the launch plan"):
        team.stop("brain")
    team.start()
    assert team.heard() == RELAY


def test_a_busy_group_delays_no_ack_and_starves_no_other_group(team):
    team.configure(agents={"brain": {"concurrency": 1}})
    gate = held(team, "brain", ALONE)
    team.answers("brain", *[ALONE] * 8)
    for n in range(8):
        team.say(f"@router_bot busy work {n}")
    assert [kind(post) for post in team.first(8)] == ["brain ACK"] * 8
    taken(team, team.say("@router_bot quiet work", OTHER_GROUP))
    team.wait(lambda: team.redis.exists("passto:order:T9-2"))
    gate.open()
    assert team.heard(OTHER_GROUP) == BRAIN
    assert any("quiet work" in call.prompt for call in team.model.calls[:5])
