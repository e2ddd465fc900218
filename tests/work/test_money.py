from datetime import UTC, datetime

import pytest

from passto.rehearsal.models_api import Stream, Usage
from protocol.chat import Chat
from store.orders import LEASE, Orders
from store.spending import Spending
from tests.team import GROUP, RELAY, Gate, report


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
