from contextlib import closing

import pytest
import redis
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from protocol.chat import Chat, Person
from protocol.core.steps import Status
from protocol.task import Task
from store.catalogue import MEETING, Search
from store.store import Store


@pytest.fixture
def store(redis_url):
    with closing(Store(redis_url)) as store:
        yield store


def task(number, title="a task", **more):
    plain = {"procedure": "relay", "chat": Chat(id=-1), "requester": Person(id=1, name="Ann Lee")}
    return Task(id=f"T{number}", excerpt=title, version=1, language="en", created=0, since=0, **plain | more)


def keep(store, *tasks):
    with store.transaction() as tx:
        for each in tasks:
            store.tasks.file(tx, each)
            store.tasks.save(tx, each, [], None)


def found(store, text="", **filters):
    return [each.id for each in store.tasks.search(Search(text, **filters), 50)[0]]


def test_words_are_found_whole_or_in_part_in_either_language(store):
    keep(
        store,
        task(1, "Write the Launch plan"),
        task(1023, "写一份新品发布计划"),
        task(1024, "ＱＡ 计划 for Straße"),
    )
    assert found(store) == ["T1024", "T1023", "T1"]
    assert found(store, "PLAN laun") == found(store, "w lee") == ["T1"]
    assert found(store, "发布") == found(store, "品") == ["T1023"]
    assert found(store, "计划") == ["T1024", "T1023"]
    assert found(store, "qa STRAßE") == ["T1024"]
    assert found(store, "发计") == found(store, "launch 计划") == []


def test_filters_combine_and_follow_a_change_of_status(store):
    upgraded = Chat(id=-1002, was=-2)
    keep(store, task(1), task(2, procedure="debate"), task(3, procedure="hearing", chat=upgraded))
    keep(store, task(2, procedure="debate", status=Status.FAILED))
    assert found(store, kind=MEETING) == ["T3", "T2"]
    assert found(store, kind="relay") == ["T1"]
    assert found(store, kind=MEETING, status=Status.RUNNING) == found(store, group=-2) == ["T3"]
    assert store.tasks.groups() == [-2, -1]


def test_paging_gives_each_task_once_even_where_a_search_is_broken_off(store, monkeypatch):
    monkeypatch.setattr("store.tasks._BATCHES", 2)
    keep(
        store, *(task(number, "abcd" if number in (903, 1090) else "abc bcd") for number in range(900, 1100))
    )
    for text, expected in (("", range(1099, 899, -1)), ("abcd", (1090, 903))):
        tasks, before = store.tasks.search(Search(text), 50)
        assert before
        while before:
            more, before = store.tasks.search(Search(text), 50, before)
            tasks += more
        assert [each.id for each in tasks] == [f"T{number}" for number in expected]


def test_the_index_keeps_nothing_of_changed_words_or_deleted_tasks(store, redis_url):
    with redis.Redis.from_url(redis_url) as client:
        keep(store, task(7, "call […]"))
        innocent = client.get("passto:catalogue:0")
        keep(store, task(7, "call Rumpelstiltskin"), task(2000))
        assert b"umpel" not in client.get("passto:catalogue:0") != innocent

        with store.transaction() as tx:
            store.tasks.index(tx, task(7, "call […]"))
            store.tasks.delete(tx, task(2000))
        assert client.get("passto:catalogue:0") == innocent
        assert not client.exists("passto:catalogue:1")
        assert found(store) == ["T7"]


@settings(derandomize=True, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck))
@given(
    title=st.text("abcé яж计划😀-", min_size=1, max_size=60), start=st.integers(0, 9), size=st.integers(1, 9)
)
def test_any_part_of_a_title_finds_it(store, title, start, size):
    keep(store, task(1, title))
    assert found(store, title[start : start + size]) == ["T1"]
