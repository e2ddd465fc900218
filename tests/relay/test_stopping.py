"""Cancels, deadlines, budgets, waits and limits: no task ends in silence."""

from passto.rehearsal.models_api import Stream, Usage
from protocol.units import DAY, HOUR, MINUTE
from tests.relay.talk import ALONE, ASKS, BRAIN, BUILDER, answer_to, field, skip, taken, while_thinking
from tests.team import OPERATOR, OTHER_GROUP, RELAY, STRANGER, report


def costing(agent, tokens):
    """At the team's price, 500,000 are a dollar."""
    return Stream(report(agent), usage=Usage(input=tokens - 1, output=1))


def test_a_cancel_aborts_the_call_voids_earlier_replies_and_can_be_retried(team):
    with while_thinking(team, "builder", "@router_bot write the launch plan"):
        taken(team, team.say("and a poster", reply_to=team.first(4)[3]))
        assert "nothing to retry" in answer_to(team, "/retry T1")
        team.say("/cancel", reply_to=team.first(4)[3])
        assert team.heard()[5:] == BUILDER[1:]
        team.wait(lambda: team.calls("builder")[0].aborted)
    assert field(team.posts()[5], "Status") == "cancelled"
    assert "There is nothing to cancel: T1 · cancelled" in answer_to(team, "/cancel T1")
    team.say("/retry T1")
    assert team.heard()[8:] == BUILDER
    assert len(team.calls("brain")) == 1


def test_a_cancel_takes_the_buttons_of_a_waiting_task(team):
    team.configure(limits={"auto_advance": 0})
    team.say("@router_bot write the launch plan")
    offer = team.posts()[1]
    team.say("/cancel T1")
    assert "Cancelled" in team.posts()[-1].text
    assert not offer.buttons
    assert "no longer active" in team.press(offer, 0)
    assert team.heard() == [*BRAIN, "router"]


def test_a_passed_deadline_aborts_the_call_and_a_retry_renews_it(team):
    with while_thinking(team, "brain", "@router_bot write the launch plan --deadline 2m"):
        skip(team, 2 * MINUTE)
        assert team.heard() == BRAIN
        team.wait(lambda: team.calls("brain")[0].aborted)
    _, done, summary = team.posts()
    assert field(done, "Status") == "failed"
    assert "the deadline passed" in done.text
    assert "/retry T1" in summary.text
    assert not done.silent
    team.say("/retry T1")
    assert team.heard() == BRAIN + RELAY


def test_a_wait_stops_the_clock_is_reminded_of_once_and_lapses(team):
    team.answers("brain", ASKS, ASKS)
    team.say("@router_bot plan the launch")
    team.posts()
    skip(team, HOUR)
    team.say("Europe", reply_to=team.posts()[1])
    assert team.heard() == BRAIN * 2
    assert field(team.posts()[4], "Status") == "waiting"

    skip(team, DAY)
    (reminder,) = team.posts()[6:]
    assert "Member 42, “plan the launch” still waits for you" in reminder.text
    skip(team, 5 * DAY)
    assert len(team.posts()) == 7
    skip(team, DAY)
    (lapse,) = team.posts()[7:]
    assert "Nobody answered for 7 days" in lapse.text
    assert "No task is running" in answer_to(team, "/status")
    team.say("sorry: France", reply_to=lapse)
    assert team.heard()[9:] == RELAY


def test_a_spent_budget_is_said_and_a_retry_goes_on_from_the_step_that_stopped(team):
    team.answers("brain", costing("brain", 250_000))
    team.say("@router_bot write the launch plan --budget 0.40")
    assert team.heard() == [*BRAIN, "router"]
    assert field(team.posts()[1], "Budget") == "$0.50 of $0.40"
    assert "budget is spent" in team.posts()[-1].text
    assert "/retry T1 --budget 1 " in team.posts()[-1].text
    team.say("/retry T1 --budget 0.8")
    assert team.heard()[4:] == BUILDER
    assert len(team.model.calls) == 2


def test_a_model_with_no_price_is_capped_in_tokens(team):
    team.configure(models={"brain": {"price": None}}, limits={"task_tokens": 100_000})
    team.answers("brain", costing("brain", 120_000))
    team.say("@router_bot write the launch plan")
    assert field(team.posts()[1], "Budget") == "120,000 of 100,000 tokens"
    assert "budget is spent" in team.posts()[-1].text
    assert not team.calls("builder")
    team.say("/retry T1 --budget 2", user=OPERATOR)
    assert team.heard()[4:] == BUILDER


def test_the_daily_budget_is_one_groups_for_one_day(team):
    team.configure(limits={"daily_budget": 0.5})
    team.answers("brain", costing("brain", 250_000))
    team.say("@router_bot write the launch plan")
    assert "budget for today is spent" in team.posts()[-1].text
    assert not team.calls("builder")
    team.say("@router_bot write the launch plan", OTHER_GROUP)
    assert team.heard(OTHER_GROUP) == RELAY
    skip(team, DAY)
    team.say("/retry T1")
    assert field(team.posts()[-2], "Status") == "done"
    assert len(team.calls("builder")) == 2


def test_a_finished_task_is_forgotten_after_its_retention(team):
    team.configure(limits={"retention": "2d"})
    team.say("@router_bot write the launch plan")
    summary = team.posts()[-1]
    skip(team, DAY)
    assert "finished" in answer_to(team, "/status T1")
    skip(team, DAY)
    team.posts()
    assert "There is no task T1" in answer_to(team, "make it shorter", reply_to=summary)
    assert not team.redis.keys("*T1*")


def test_finished_tasks_make_room_for_new_ones_and_open_ones_never_do(team):
    team.configure(limits={"storage": "1MB"})
    large = {"deliverable": "word " * 240_000}
    team.answers("brain", ALONE | large, ASKS | large)
    for _ in range(2):
        team.say("@router_bot write it all down")
        team.posts()
    team.wait(lambda: team.store.tasks.get("T1") is None)
    assert "There is no task T1" in answer_to(team, "/status T1")
    team.say("@router_bot one more", user=OPERATOR)
    assert team.heard()[-6:] == RELAY
    assert "waiting" in answer_to(team, "/status T2")


def test_past_a_limit_comes_a_refusal(team):
    team.configure(limits={"request_length": 50, "tasks_per_member": 1, "tasks_per_group": 2})
    assert "a request may have 50" in answer_to(team, "@router_bot " + "x" * 51)
    with while_thinking(team, "brain", "@router_bot one"):
        assert "You have 1 task" in answer_to(team, "@router_bot two")
        with while_thinking(team, "brain", "@router_bot three", user=STRANGER):
            assert "This group has 2 tasks" in answer_to(team, "@router_bot four", user=OPERATOR)
            for n in range(20):
                team.say(f"@router_bot point {n} --task T1")
            assert "20 replies waiting" in answer_to(team, "@router_bot one more --task T1")
    team.posts()
    team.say("@router_bot five")
    assert field(team.posts()[-2], "TASK_ID") == "T3"


def test_a_refusal_is_kept_for_the_operators_without_the_members_words(team):
    team.say("/retry T9")
    team.say("/learn seat zorblax: Ask for a deposit")
    told = [post.text for post in team.posts()]
    no_seat, no_task = (each.reason for each in team.store.watch.refusals())
    assert any(text.endswith(no_task) and "T9" in no_task for text in told)
    assert any("zorblax" in text for text in told)
    assert "seat" in no_seat
    assert "zorblax" not in no_seat
