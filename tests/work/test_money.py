from datetime import UTC, datetime

import pytest

from config.runtime.wording import words_in
from passto.rehearsal.models_api import Stream, Usage
from protocol.chat import Chat
from router.operating.timeline import timeline
from store.orders import LEASE, Orders
from store.spending import Spending
from tests.team import GROUP, RELAY, Gate, report
from workers.tools import toolbox


def costly(call):
    """Uses every token that it is allowed."""
    return Stream(report("brain", ready_for_build=False), usage=Usage(500, call.request["max_tokens"]))


def spent(team):
    return team.store.spending.on(
        datetime.fromtimestamp(team.store.now(), UTC).date(), Chat(id=GROUP)
    ).dollars


def test_fifty_tasks_at_once_cannot_overrun_the_days_budget(team):
    team.configure(
        limits={"daily_budget": 0.5, "tasks_per_member": 50}, agents={"brain": {"concurrency": 50}}
    )
    team.answers("brain", *[costly] * 50)
    for n in range(50):
        team.say(f"@router_bot item {n}")

    texts = [post.text for post in team.posts()]
    assert 0.4 < spent(team) <= 0.5
    assert sum("Status: done" in text for text in texts) == len(team.calls("brain"))
    assert sum("Blocking: the group’s budget for today is spent" in text for text in texts) == 50 - len(
        team.calls("brain")
    )
    assert sum("80% of today’s budget" in text for text in texts) == 1


def test_repairs_count_and_cannot_overrun_a_tasks_budget(team):
    team.answers("brain", *[lambda call: Stream("no report", usage=costly(call).usage)] * 3)
    team.say("@router_bot plan it --budget 0.15")
    assert "the task’s budget is spent" in team.posts()[1].text
    assert len(team.calls("brain")) == 2
    assert 0.12 < spent(team) <= 0.15


@pytest.mark.parametrize(
    ("limit", "cause"),
    [("task_budget", "the task’s budget is spent"), ("daily_budget", "for today is spent")],
)
def test_a_crash_loop_cannot_pass_a_budget(team, monkeypatch, limit, cause):
    team.configure(limits={limit: 0.15})
    team.answers("brain", *(gates := [Gate(), Gate()]))
    team.say("@router_bot plan it")
    for gate in gates:
        team.wait(gate.reached.is_set)
        with monkeypatch.context() as killed:  # it books nothing, and keeps its lease
            killed.setattr(Spending, "book", lambda *_: None)
            killed.setattr(Orders, "put_back", lambda *_, **__: None)
            team.stop("brain")
        team.skipped += LEASE + 1
        team.start("brain")
    done = team.posts()[1].text
    assert (cause in done, "Budget: $0.15 of" in done) == (True, True)
    assert len(team.calls("brain")) == 2
    assert spent(team) == pytest.approx(0.15)


def test_usage_shows_today_and_this_month_by_agent(team):
    team.answers("brain", Stream(report("brain"), usage=Usage(10_000, 1000)))
    team.answers("builder", Stream(report("builder"), usage=Usage(5000, 1000)))
    team.say("@router_bot plan it")
    assert team.heard() == RELAY
    team.say("/usage")
    agents = "\n• Brain: $0.03\n• Builder: $0.02"
    assert team.posts()[-1].text == f"[Router] Today: $0.05 of $20.00{agents}\n\nThis month: $0.05{agents}"
    assert spent(team) == pytest.approx(0.05)


def test_one_kill_leaves_a_model_with_long_answers_enough_to_go_on(team, monkeypatch):
    team.configure(models={"brain": {"model": "claude-sonnet-5-6"}})
    team.answers("claude-sonnet-5-6", gate := Gate())
    team.say("@router_bot plan it")
    team.wait(gate.reached.is_set)
    with monkeypatch.context() as killed:
        killed.setattr(Spending, "book", lambda *_: None)
        killed.setattr(Orders, "put_back", lambda *_, **__: None)
        team.stop("brain")
    team.skipped += LEASE + 1
    team.start("brain")
    assert "Status: done" in team.posts()[1].text
    assert 0.64 < spent(team) < 1


@pytest.fixture
def dear_files(team, monkeypatch):
    """Makes each call of a file tool cost 30 cents. Returns the calls that were made."""
    made, free = [], toolbox._function

    def priced(kit, name):
        async def use(context, **arguments):
            async with context.purse.paying(0.3):
                made.append(arguments)
                return await free(kit, name)(context, **arguments)

        return use

    monkeypatch.setattr(toolbox, "_function", priced)
    return made


def writing(*paths):
    return Stream(calls=[("write_file", {"path": path, "content": "x"}) for path in paths], usage=Usage(1, 1))


def test_a_tools_price_counts_for_the_task_and_the_day_unless_it_fails(team, dear_files):
    team.answers("builder", writing("a.md", "../outside.md"))
    team.say("@router_bot plan it")
    assert "Status: done" in team.posts()[4].text
    assert len(dear_files) == 2
    assert 0.3 < spent(team) < 0.35
    shown = timeline(team.store, team.store.tasks.get("T1"), words_in("en"))
    assert shown.spend.dollars == pytest.approx(spent(team))
    team.say("/usage")
    assert "Builder: $0.3" in team.posts()[-1].text


@pytest.mark.parametrize(
    ("limit", "cause"),
    [("task_budget", "the task’s budget is spent"), ("daily_budget", "for today is spent")],
)
def test_a_tool_is_not_run_where_a_budget_cannot_pay_for_it(team, dear_files, limit, cause):
    team.configure(limits={limit: 0.5})
    team.answers("builder", writing("a.md", "b.md"))
    team.say("@router_bot plan it")
    assert any(cause in post.text for post in team.posts())
    assert len(dear_files) == 1
    assert 0.3 < spent(team) < 0.35


def test_a_cancel_does_not_wait_for_good_on_a_worker_that_died_in_a_call(team, monkeypatch):
    team.answers("brain", gate := Gate())
    team.say("@router_bot plan it")
    team.wait(gate.reached.is_set)
    with monkeypatch.context() as killed:
        killed.setattr(Spending, "book", lambda *_: None)
        killed.setattr(Orders, "put_back", lambda *_, **__: None)
        team.stop("brain")
    team.say("/cancel T1")
    team.wait(lambda: any(entry.result.kind == "failure" for entry in team.store.tasks.journal("T1")))
    team.start("brain")
    assert "Status: cancelled" in team.posts()[1].text
    assert len(team.calls("brain")) == 1
