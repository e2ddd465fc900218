"""A group at Telegram's real pace."""

import re
from collections import Counter

import pytest

from protocol.chat import Chat
from protocol.spend import Spend
from protocol.wording import day_of
from tests.engine.rig import Fate, config_for
from tests.relay.talk import ALONE, ASKS, held
from tests.team import GROUP, MEMBER, RELAY, kind

REQUEST = "@router_bot write the launch plan"
REAL_PACE = {"group_messages_per_minute": 20}


@pytest.fixture
def rig(rig, tmp_path):
    rig.config = config_for(tmp_path, telegram=REAL_PACE)
    return rig


def minute(rig):
    """What is posted from now until the pace is used up, and then lets it fill again."""
    before = len(rig.posts)
    rig.run()
    posts = rig.posts[before:]
    assert max(Counter(post.account for post in posts).values(), default=0) <= 20
    rig.skip(61)
    return posts


def crowd(rig, count):
    for user in range(100, 100 + count):
        rig.now += 0.001
        rig.say(REQUEST, user)


def finished(posts):
    return [int(found[1]) for post in posts if (found := re.match(r"\[Router\] T(\d+) · Builder", post.text))]


def test_with_room_to_spare_every_relay_is_whole(rig):
    for _ in range(10):
        rig.say(REQUEST)
        rig.run()
    assert rig.heard() == RELAY * 10


def test_a_crowd_needs_only_the_time_of_its_summaries_and_the_oldest_end_first(rig):
    crowd(rig, 45)
    minutes = [minute(rig) for _ in range(5)]
    assert finished(minutes[0]) == list(range(1, 11))
    assert [task for posts in minutes for task in sorted(finished(posts))] == list(range(1, 46))
    assert minute(rig) == []


def test_a_model_does_not_wait_for_an_ack_that_is_then_dropped(rig):
    rig.say(REQUEST)
    rig.engine.step()
    rig.work()  # the reaction
    rig.work(Fate.THROTTLED)
    rig.skip(2)
    rig.run()
    assert (len(rig.thoughts), rig.heard()) == (1, [])
    rig.recover()
    assert rig.heard() == RELAY[1:]


def test_the_answer_to_a_cancel_goes_before_older_work(rig):
    rig.answers += [ALONE] * 60
    crowd(rig, 60)
    rig.run()
    rig.say("/cancel T60", 159)
    minute(rig)
    assert [post.account for post in minute(rig) if " T60" in post.text][:2] == ["brain", "router"]


def test_a_reminder_goes_before_the_answers_to_commands(rig):
    rig.answers.append(ASKS)
    rig.say(REQUEST)
    rig.run()
    for user in range(100, 160):
        rig.say("/help", user)
    rig.run()
    rig.skip(rig.config.limits.reminder)
    assert any("still waits for you" in post.text for post in minute(rig))


def test_one_members_commands_cost_neither_a_warning_nor_a_relay_nor_a_cancel(rig):
    day, cap = day_of(rig.now, rig.config.timezone), rig.config.limits.daily_budget
    rig.store.spending.book(day, Chat(id=GROUP), "earlier", "brain", Spend(dollars=0.9 * cap))
    rig.answers.append(ASKS)
    for text in (*["/help"] * 45, REQUEST):
        rig.say(text)
    rig.run()
    rig.say("/cancel T1")
    rig.run()
    said = [post.text for post in rig.posts]
    counts = [sum(part in text for text in said) for part in ("Mention me", "I skipped", "80%", "Cancelled")]
    assert (counts, len(said)) == ([5, 1, 1, 1], 11)

    rig.skip(61)
    rig.say("/help")
    assert ["Mention me" in post.text for post in minute(rig)] == [True]


@pytest.mark.parametrize(
    ("request_", "lead"), [(REQUEST, "This is for: "), ("@router_bot 写计划", "适用于：")]
)
def test_a_burst_of_refusals_names_every_member_in_few_posts(rig, tmp_path, request_, lead):
    rig.config = config_for(tmp_path, telegram=REAL_PACE, limits={"tasks_per_group": 1})
    rig.away.add("brain")
    for user in range(100, 160):
        rig.now += 0.001
        rig.say(request_, user)
    rig.run()
    rig.skip(4)
    rig.run()
    *single, merged = rig.posts
    assert len(single) == 5
    assert re.findall(r"Member (\d+)", merged.text.partition(lead)[2]) == [str(n) for n in range(106, 160)]


def test_an_ack_that_waited_for_room_still_comes_and_takes_replies(team):
    team.configure(telegram={"group_messages_per_minute": 3})
    team.answers("brain", ALONE)
    team.say(REQUEST)
    assert len(team.posts()) == 3
    gate = held(team, "brain", ALONE)
    team.answers("brain", ALONE)
    team.say(REQUEST)
    team.wait(gate.reached.is_set)
    team.skip(61)
    ack = team.first(4)[3]
    assert kind(ack) == "brain ACK"
    correction = team.say("the price is now 169", user=MEMBER, reply_to=ack)
    team.wait(lambda: correction.reacted)
    gate.open()
    assert team.heard()[4:] == ["brain DONE", "router"]
    assert "169" in team.calls("brain")[-1].prompt
