"""Events that are late, unreadable, or come at an awkward moment."""

import asyncio

from passto.rehearsal.telegram import ErrorPage
from protocol.card import Card
from protocol.chat import Chat
from protocol.orders import Lane, Order, Send
from protocol.text import Text
from protocol.units import DAY, MINUTE
from tests.engine.rig import Fate
from tests.relay.talk import ALONE, ASKS, BRAIN
from tests.team import BASIC_GROUP, GROUP, RELAY, kind

REQUEST = "@router_bot write the launch plan"


def test_a_task_whose_result_was_set_aside_still_ends(rig):
    rig.say(REQUEST)
    rig.run(until=lambda: rig.thoughts)
    ((item, fields),) = rig.redis.xrange("passto:inbox")
    rig.redis.xdel("passto:inbox", item)
    rig.redis.xadd("passto:inbox", fields | {b"event": fields[b"event"].replace(b'"answer"', b'"novel"')})
    rig.run()
    rig.skip(16 * MINUTE)
    rig.recover()
    assert rig.heard()[-1] == "router"


def test_an_inbox_entry_without_its_fields_blocks_nothing(rig):
    rig.redis.xadd("passto:inbox", {"novel": 1})
    rig.say(REQUEST)
    rig.run()
    assert rig.heard() == RELAY


def test_a_reply_to_the_request_itself_finds_its_task(team):
    team.answers("brain", ASKS)
    request = team.say(REQUEST)
    team.posts()
    team.say("/cancel", reply_to=request)
    assert "Cancelled" in team.posts()[-1].text


def test_ok_answers_a_question_of_a_task_named_by_id(rig):
    rig.answers = [ASKS]
    rig.say(REQUEST)
    rig.run()
    rig.say("@router_bot ok --task T1")
    rig.run()
    assert rig.heard() == BRAIN + RELAY


def test_ok_answers_a_question_whose_summary_is_still_on_its_way(rig):
    rig.answers = [ASKS]
    rig.say(REQUEST)
    rig.run(until=lambda: len(rig.posts) == 2)
    rig.say("ok", reply_to=rig.posts[1])
    rig.run()
    assert rig.heard() == BRAIN + RELAY


def test_thanks_starts_nothing_at_a_closed_gate(rig):
    rig.answers = [ALONE | {"pass_to": "builder"}]
    rig.say(REQUEST)
    rig.run()
    rig.say("thanks", reply_to=rig.posts[-1])
    rig.run()
    assert rig.heard() == BRAIN


def test_the_request_is_marked_whichever_bot_hears_it_first(team):
    async def lag(call):
        while call[:2] == ("router", "getUpdates") and not team.telegram.posts():  # noqa: ASYNC110
            await asyncio.sleep(0.01)

    team.telegram.before, team.telegram.bots["brain"].reads_all = lag, True
    request = team.say(REQUEST, BASIC_GROUP)
    assert team.heard(BASIC_GROUP) == RELAY
    assert request.reactions


def test_a_reply_that_waited_two_weeks_is_not_run_late(rig):
    rig.say(REQUEST)
    rig.run()
    rig.say("make it shorter", reply_to=rig.posts[-1])
    rig.skip(14 * DAY)
    rig.recover()
    assert len(rig.thoughts) == 2


def test_a_parked_task_can_be_cancelled(rig):
    rig.say(REQUEST)
    rig.run(until=lambda: len(rig.posts) == 2)
    for text in ("/status", "/cancel T1"):
        rig.say(text)
        while rig.engine.step() or rig.work(Fate.REJECTED):
            pass
    assert rig.store.tasks.get("T1").status == "cancelled"


def test_a_router_that_wakes_up_calls_nobody_offline(team):
    team.say("/status")
    team.posts()
    for n in range(1, 4):  # the jump has to fall into the engine's blocking read, as it nearly always does
        team.skipped += 60 * MINUTE
        team.say(REQUEST)
        assert team.heard() == ["router", *RELAY * n]


def test_a_parked_summary_that_may_have_arrived_is_marked_when_it_is_retried(rig):
    rig.say(REQUEST)
    rig.run(until=lambda: len(rig.posts) == 2)
    while rig.store.tasks.get("T1").status != "parked":
        rig.engine.step() or rig.work(Fate.ANSWER_LOST) or rig.skip(2)
    rig.say("/retry T1")
    rig.recover()
    assert ["(resent)" in post.text for post in rig.posts[2:5]] == [False, True, True]


def test_a_reply_before_a_cancel_reaches_the_retry(rig):
    rig.say(REQUEST)
    rig.run(until=lambda: rig.posts)
    rig.say("also add prices", reply_to=rig.posts[0])
    rig.say("@router_bot cancel T1")
    rig.run()
    assert rig.store.tasks.get("T1").status == "cancelled"
    rig.say("/retry T1")
    rig.run(until=lambda: rig.redis.llen("rq:queue:passto:brain:think"))
    (order,) = rig.store.tasks.get("T1").pending
    assert b"also add prices" in rig.redis.hget(f"passto:order:{order}", "body")


def test_a_gateway_that_gave_up_waiting_may_have_delivered(team):
    def time_out(call):
        if call[:2] == ("brain", "sendMessage") and "ACK" in call.params["text"]:
            raise ErrorPage(524)

    team.telegram.after = time_out
    team.say(REQUEST)
    assert team.heard() == RELAY


def test_a_meeting_leaves_part_of_the_pace_to_relay_tasks(team):
    team.configure(telegram={"group_messages_per_minute": 6})
    team.start()
    turn = Send(card=Card(text=Text("[Seat] a turn")), gives_way=True)
    for n in range(8):
        order = Order(
            id=f"turn{n}", agent="brain", lane=Lane.POST, chat=Chat(id=GROUP), language="en", work=turn
        )
        team.store.orders.place(order)
    team.first(4)
    team.answers("brain", ALONE)
    team.say(REQUEST)
    assert kind(team.first(5)[4]) == "brain ACK"
