import re
from pathlib import Path

import pytest

from passto import archive
from passto.rehearsal.models_api import Calls
from protocol.chat import Chat
from protocol.units import DAY
from store.catalogue import Search
from tests.engine.rig import config_for
from tests.history.asking import ask, decide, results, use
from tests.team import GROUP, OPERATOR, OTHER_GROUP

CHAT = Chat(id=GROUP)


def found(rig, query, **more):
    return re.findall(r"(?m)^[TD]\d+", use(rig, "search_history", query=query, **more))


def post_with(rig, words):
    """/forget works in slices, between which time passes."""
    for _ in range(500):
        rig.run()
        rig.skip(1)
        if words in rig.posts[-1].text:
            return rig.posts[-1]
    raise AssertionError(rig.posts[-1].text)


def test_a_question_about_an_earlier_decision_is_answered_with_its_id(rig):
    decide(rig, "Take the supermarket’s order of 400 loaves?", "Take half, paid in advance")
    decide(rig, "Order a second oven?", "Lease one")
    assert found(rig, "What did we decide about the supermarket's order?") == ["D0001", "D0002"]
    assert "Take half, paid in advance" in results(rig)[0]
    assert "400 loaves" in use(rig, "read_history", id="d1")


def test_a_result_is_found_by_words_that_its_request_lacks_and_the_nearest_comes_first(rig):
    ask(
        rig,
        "plan the week",
        {"deliverable": "# Plan\nOn Monday we bake rye.\nThe florist gets two deliveries."},
    )
    ask(rig, "plan the next week", {"deliverable": "# Plan\nNo delivery."})
    assert found(rig, "florist delivery") == ["T1", "T2"]
    assert "    The florist gets two deliveries.\n" in results(rig)[0]
    assert found(rig, "zeppelin") == []
    assert [task.id for task in rig.store.tasks.search(Search("florist wee"), 9)[0]] == ["T1"]


@pytest.mark.parametrize("query", ["成都", "申请", "超市的订单我们是怎么决定的？"])
def test_chinese_is_found_by_a_word_of_two_characters(rig, query):
    ask(rig, "写一份方案", {"deliverable": "# 方案\n先在成都申请执照，再接超市订单。"})
    ask(rig, "写一份招聘启事")
    assert found(rig, query) == ["T1"]


def test_the_work_since_a_day_is_listed_with_no_words_and_a_cut_is_told(rig, monkeypatch):
    ask(rig, "order the flour")  # on 2027-01-15
    rig.skip(2 * DAY)
    ask(rig, "price the cake", {"conclusions": ["It costs 480 euros."]})
    ask(rig, "price the pie", chat=OTHER_GROUP)
    rig.say("/remind --in 1m call Ann")
    rig.run()
    rig.skip(60)
    rig.run()
    listed = use(rig, "search_history", since="2027-01-17")
    assert (re.findall(r"(?m)^T\d+", listed), "480 euros" in listed) == (["T2"], True)
    assert "left out" not in listed
    assert "Leave query out" in use(rig, "search_history", query="flour", since="2027-01-17")
    assert "since: " in use(rig, "search_history", since="last week")
    monkeypatch.setattr("router.features.history._LISTED", 1)
    assert "left out" in use(rig, "search_history", since="2027-01-01")


def test_nothing_crosses_groups(rig, monkeypatch):
    monkeypatch.setattr("store.concordance.tag", lambda _: b"11")  # two groups may share a short hash
    ask(rig, "price the wedding cake", {"deliverable": "# Price\n480 euros"})
    decide(rig, "Make the wedding cake?", "Yes")
    assert found(rig, "wedding T1 D0001", chat=OTHER_GROUP) == []
    for id_ in ("T1", "D0001"):
        assert "no such task" in use(rig, "read_history", OTHER_GROUP, id=id_)
    assert "wedding" not in ask(rig, "the same as T1 and D0001", chat=OTHER_GROUP).user


def test_a_long_result_is_read_in_parts(rig):
    ask(rig, "write the manual", {"deliverable": "# Manual\n" + "Knead well. " * 1500 + "Then rest."})
    first = use(rig, "read_history", id="T1")
    assert "Then rest." not in first
    assert "Then rest." in use(
        rig, "read_history", id="T1", offset=int(re.findall(r"offset (\d+)", first)[0])
    )


def test_every_seat_can_look_back_and_none_can_propose(rig):
    ask(rig, "count the scooters", {"conclusions": ["We own 14 scooters."]})
    rig.speeches = [Calls(("search_history", {"query": "scooters"}))]
    rig.say("/review buy a van")
    rig.run()
    assert "We own 14 scooters." in results(rig)[0]
    seats = [each for each in rig.thoughts if each.task == "T2"]
    assert {each.agent for each in seats} == {"router", "brain", "builder", "renderer"}
    assert {tuple(tool.name for tool in each.prompt.tools) for each in seats} == {
        ("search_history", "read_history")
    }


def test_minutes_are_found_after_their_task_has_gone_and_not_after_forget(rig):
    ask(rig, "name the supplier", {"deliverable": "# Supplier\nZorblax, of course."})
    rig.say("/review buy the cheapest van from Zorblax")
    rig.run()
    while rig.store.tasks.get("T2"):
        rig.skip(10 * DAY)
        rig.run()
    assert found(rig, "zorblax") == ["D0001", "T2"]
    assert found(rig, "view") == ["T2"]  # which each seat said
    ask(rig, "name the supplier", {"deliverable": "# Supplier\nZorblax, for flour."})
    flour = rig.thoughts[-1].task

    rig.say("/forget Zorblax", user=OPERATOR)
    rig.press(post_with(rig, "Forget “Zorblax”"), 0, OPERATOR)
    post_with(rig, "Forgotten")
    assert rig.store.tasks.concordance.rank(CHAT, ["zorblax"], 9).tasks == []
    assert "T2" in found(rig, "cheapest")
    assert found(rig, "flour") == [flour]


def test_forget_reaches_the_tasks_that_were_given_the_words(rig):
    ask(rig, "name the supplier", {"conclusions": ["It is Zorblax."], "deliverable": "# Flour\nZorblax"})
    assert "Zorblax" in ask(rig, "the same as T1, but for sugar").user
    assert "Zorblax" in ask(rig, "plan the week").user

    rig.say("/forget Zorblax", user=OPERATOR)
    rig.press(post_with(rig, "Forget “Zorblax”"), 0, OPERATOR)
    post_with(rig, "Forgotten")
    assert rig.store.tasks.search(Search("zorblax"), 9)[0] == []
    for request in ("shorter --task T2", "shorter --task T3", "the same as T1"):
        prompt = ask(rig, request).user
        assert "name the supplier" in prompt
        assert "Zorblax" not in prompt


def test_what_the_first_release_stored_is_found(rig):
    backup = Path(__file__).parents[1] / "formats" / "1.backup"
    rig.now = archive.check(backup).taken
    rig.redis.flushdb()
    rig.store.snapshots().write(archive.read(backup))
    with rig.store.transaction() as tx:
        rig.store.tasks.delete(tx, rig.store.tasks.get("T1"))
    rig.restart()
    rig.skip(1)
    subject = rig.store.archives.minutes(CHAT, "T1").cover.subject
    ranking = rig.store.tasks.concordance.rank(CHAT, subject.lower().split(), 50)
    assert ranking.is_whole
    assert "T1" in ranking.tasks
    relays, _ = rig.store.tasks.search(Search("region", kind="relay"), 9)
    assert relays
    assert not any("region" in task.excerpt for task in relays)


def test_a_server_that_was_named_history_before_the_tool_keeps_the_name(rig, tmp_path):
    servers = {"history": {"url": "http://127.0.0.1:1/mcp"}}
    rig.config = config_for(tmp_path, mcp_servers=servers, agents={"brain": {"tools": ["history"]}})
    assert "history" not in rig.config.agents["builder"].tools
    assert ask(rig, "look it up").tools == ()
    rig.config = config_for(tmp_path, mcp_servers=servers, agents={"builder": {"tools": ["history"]}})
    assert '"builder" (builder; uses the server history)' in ask(rig, "look it up").system
