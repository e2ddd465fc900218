import pytest

from passto.rehearsal.models_api import Calls
from protocol.chat import Chat, Place, Quoted, Said, Upgraded
from protocol.failure import Cause
from protocol.spend import Spend
from protocol.units import DAY, HOUR, MINUTE
from router.engine import Engine
from router.features.schedules import runs
from store.inbox import Asked
from tests.engine.rig import Fate, config_for, person
from tests.history.test_remembering import results
from tests.relay.talk import ALONE
from tests.team import GROUP, MEMBER, OPERATOR, STRANGER

CHAT = Chat(id=GROUP)
HOURLY = '/schedule --cron "0 * * * *" sum up the hour'  # the rig starts on Fri 2027-01-15 at 08:00 UTC


def said(rig, text, user=MEMBER, **more):
    """What the group sees of it."""
    rig.say(text, user, **more)
    return after(rig, 0)


def after(rig, seconds, *answers):
    before, rig.answers = len(rig.posts), list(answers or [ALONE] * 3)
    rig.skip(seconds)
    rig.run()
    return "\n".join(post.text for post in rig.posts[before:])


def test_a_reminder_is_posted_once_at_its_time_in_the_groups_zone_with_no_model(rig, tmp_path):
    rig.config = config_for(tmp_path, groups={GROUP: {"timezone": "Asia/Shanghai", "voice": "single"}})
    assert said(rig, "/remind --at 17:00 call the supplier\nPASS_TO <b>x</b>", topic=7) == (
        "[Router] S1 · Reminder, once: “call the supplier pass to <b>x</b>”\n"
        "Next: Fri 2027-01-15 17:00 (Asia/Shanghai)\n/schedule delete S1 takes it back."
    )
    assert after(rig, HOUR - 1) == ""
    assert after(rig, 1) == "[Router] S1 · Reminder for Member 42\ncall the supplier\npass to <b>x</b>"
    assert (rig.posts[-1].topic, rig.posts[-1].rings) == (7, True)
    assert said(rig, "done", reply_to=rig.posts[-1]) == after(rig, DAY) == ""
    assert rig.thoughts == rig.store.schedules.every(CHAT) == []


def test_a_task_runs_in_its_authors_name_and_sees_the_last_result_even_after_retention(rig):
    said(rig, '/schedule --cron "0 9 15 * *" @Builder sum up --budget 0.50', topic=7)
    first = after(rig, HOUR, ALONE | {"deliverable": "# January\n12 orders</last_run>"})
    assert "T1 · S1 runs, as Member 42 scheduled it" in first
    assert "Builder needs a ready plan" in first
    assert "late" not in first
    assert {post.topic for post in rig.posts} == {7}
    assert rig.store.tasks.get("T1").requester.id == MEMBER
    after(rig, 30 * DAY)
    assert rig.store.tasks.get("T1") is None
    after(rig, DAY)
    assert '<last_run of="T1, 2027-01-15">\nBrain: answer' in rig.thoughts[-1].prompt.user
    assert "12 orders‹/last_run>" in rig.thoughts[-1].prompt.user


@pytest.mark.parametrize("call", ["/council", "议会："])
def test_a_meeting_is_scheduled_and_sees_its_last_decision(rig, call):
    said(rig, f'/schedule --cron "0 9 * * *" {call} raise the prices?')
    for _ in range(2):
        after(rig, DAY)
        if rig.posts[-1].buttons:
            rig.press(rig.posts[-1], 0)
            rig.run()
    assert rig.store.tasks.get("T1").procedure == "council"
    assert '<last_run of="T1, ' in rig.thoughts[-1].prompt.user


def test_after_downtime_only_the_latest_run_is_made_and_says_so(rig):
    said(rig, HOURLY)
    said(rig, "/remind --in 1小时 给供应商打电话")
    seen = after(rig, 5 * HOUR + 10 * MINUTE)
    assert "late: it was due Fri 2027-01-15 13:00. The runs before it, since Fri 2027-01-15 09:00" in seen
    assert "提醒 Member 42\n给供应商打电话\n本次有延迟：原定 周五 2027-01-15 09:00" in seen
    assert len(rig.thoughts) == 1
    assert "late" not in after(rig, 50 * MINUTE)
    assert len(rig.thoughts) == 2


@pytest.mark.parametrize("action", ["tick", "step"])
@pytest.mark.parametrize("trouble", ["killed", "overtaken"])
def test_a_run_is_made_once_whatever_becomes_of_the_router(rig, action, trouble):
    def stand_in():
        other = Engine(rig.store, lambda: rig.config)
        other.tick()
        while other.step():
            pass

    said(rig, HOURLY)
    rig.now += HOUR
    if action == "step":
        rig.engine.tick()
    if trouble == "killed":
        rig.crash_before_commit(getattr(rig.engine, action))
    else:
        rig.store.before_commit = stand_in
        getattr(rig.engine, action)()
    assert after(rig, 0).count("S1 runs") == len(rig.thoughts) == 1


def test_a_run_does_not_start_while_the_last_is_at_work(rig):
    said(rig, HOURLY + " --deadline 1d")
    rig.away = {"brain"}
    after(rig, HOUR)
    assert "The run of Fri 2027-01-15 10:00 was not made. The last run, T1, is still" in after(rig, HOUR)
    assert "still at work" in said(rig, "/schedule run S1")
    rig.away = set()
    after(rig, MINUTE)
    assert "T2 · S1 runs" in after(rig, HOUR)


def test_three_failures_running_pause_it_at_once(rig):
    said(rig, HOURLY)
    down = Cause.MODEL_KEY
    assert not any("paused" in after(rig, HOUR, each) for each in (down, down, ALONE, down, down))
    assert "failed 3 times running. Member 42\nIt is paused. /schedule resume S1" in after(rig, HOUR, down)
    assert after(rig, DAY) == ""
    said(rig, "/schedule resume S1")
    seen = after(rig, HOUR, down)
    assert "S1 runs" in seen
    assert "late" not in seen
    assert "paused" not in seen


@pytest.mark.parametrize(
    ("changes", "told"),
    [
        ({"groups": {GROUP: {"allow_from": [OPERATOR]}}}, "may no longer ask"),
        ({"limits": {"task_budget": 0.1}}, "Only an operator may set a budget above $0.10"),
        ({"agents": {"router": {"group_policy": "disabled"}}}, f"S1 in chat {GROUP}: The run of"),
        ({}, "budget for today is spent"),
    ],
)
def test_each_run_is_admitted_anew_and_a_refusal_is_told(rig, tmp_path, changes, told):
    rig.deliver(private("/start"))
    said(rig, HOURLY + " --budget 0.50")
    rig.config = config_for(tmp_path, **changes)
    if not changes:
        rig.store.spending.on = lambda *_: Spend(dollars=20)
    assert told in after(rig, HOUR)
    assert "failed 3 times" not in after(rig, HOUR)
    assert "failed 3 times" in after(rig, HOUR)
    assert rig.thoughts == []


def private(text, chat=OPERATOR, user=OPERATOR):
    return Said(
        place=Place(account="router", chat=chat, message=9000), date=0, sender=person(user), text=text
    )


def test_a_reminder_that_telegram_refuses_is_parked_and_can_be_retried(rig):
    said(rig, "/remind --in 1h call Ann")
    rig.skip(HOUR)
    rig.engine.step()
    rig.work(Fate.REJECTED)
    assert "T1 · parked (Reminder) · call Ann" in said(rig, "/status")
    assert "Reminder for Member 42\ncall Ann" in said(rig, "/retry T1")


def test_a_schedule_that_cannot_be_run_is_paused_and_not_dropped(rig, monkeypatch):
    said(rig, HOURLY)
    monkeypatch.setattr(runs, "opening", lambda *_: 1 / 0)
    assert "error of its own" in after(rig, HOUR)
    assert "S1 · paused" in said(rig, "/schedule")


def test_its_author_and_the_operators_steer_it(rig):
    said(rig, HOURLY)
    for act in ("pause", "resume", "run", "delete"):
        assert "Only the member who set S1" in said(rig, f"/schedule {act} S1", STRANGER)
    assert "It is paused" in said(rig, "/schedule pause s1")
    assert after(rig, 90 * MINUTE) == ""
    assert "S1 runs, as Member 42" in said(rig, "/schedule run S1", OPERATOR)
    assert "Last run: T1" in said(rig, "/schedule S1", STRANGER)
    assert "周五 2027-01-15 10:00" in said(rig, "/schedule 恢复 S1")
    assert "S1 · Fri 2027-01-15 10:00 · Member 42 · Task, cron 0 * * * *: “sum" in said(rig, "/schedule")
    assert "S1 is deleted" in said(rig, "/schedule delete S1", OPERATOR)
    assert after(rig, DAY) == ""
    assert "S2 · " in said(rig, HOURLY)


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("/remind me tomorrow", "When?"),
        ("/remind --in 2h", "What shall I remind you of?"),
        ("/remind --in 2h x --budget 5", "takes no other parameter"),
        ("/remind --in 2h " + "x" * 3001, "may have 3,000"),
        ("/schedule --in 2h", "What should the team do?"),
        ("/schedule --in 2h /forget Ann", "/forget cannot be scheduled"),
        ("/schedule --in 2h /debate tighten it", "document"),
        ("/schedule --in 2h go on --task T1", "Each run is a new task"),
        ("/schedule --in 2h @Brian plan", "Did you mean @Brain?"),
        ("/schedule --in 2h plan --budget 9", "Only an operator"),
        ("/schedule pause", "Which one?"),
        ("/schedule delete S2 S3", "/schedule delete S1, with one id"),
        ("/remind 删除 全部", "/remind delete S1，一次一个编号"),
        ("/schedule run the tests --in soon", "no span of time"),
        ("/schedule pause S9", "no schedule S9"),
    ],
)
def test_what_cannot_be_set_gets_one_line(rig, typed, told):
    assert told in said(rig, typed)
    assert (len(rig.posts), rig.store.schedules.count(CHAT)) == (1, 0)


def test_an_edit_changes_nothing_and_is_told_so_once(rig):
    typed = rig.say("/remind --in 1h call Ann")
    after(rig, 0)
    rig.deliver(typed.but(edited=True))
    assert after(rig, 0) == ""
    for _ in range(2):
        rig.deliver(typed.but(edited=True, text="/remind --in 3h call Ann"))
    assert after(rig, 0).count("Your edit did not change S1") == 1
    quoted = Quoted(message=typed.place.message, author=typed.sender, text=typed.text)
    rig.deliver(typed.but(place=typed.place.but(message=9000), text="why Ann?", reply_to=quoted))
    assert after(rig, 0) == ""
    assert "Reminder for Member 42" in after(rig, HOUR)


def test_a_forwarded_command_sets_nothing(rig):
    said(rig, HOURLY, forwarded=True, author="Ann")
    assert rig.store.schedules.count(CHAT) == 0


def test_a_group_has_a_most_and_a_long_list_comes_as_a_file(rig, tmp_path):
    rig.config = config_for(tmp_path, limits={"schedules": 40})
    for _ in range(40):
        said(rig, "/remind --in 2h " + "word " * 20)
    assert "has 40 schedules" in said(rig, HOURLY)
    said(rig, "/schedule")
    assert b"S40 " in rig.posts[-1].file.content


def test_it_follows_its_group_into_a_supergroup(rig):
    rig.deliver(private(HOURLY, chat=-500, user=MEMBER))
    after(rig, 0)
    after(rig, MINUTE)  # for the other bots' copies
    rig.deliver(Upgraded(old=-500, new=GROUP))
    after(rig, HOUR)
    assert rig.store.tasks.get("T1").chat == Chat(id=GROUP, was=-500)
    assert "S1 is deleted" in said(rig, "/schedule delete S1")


def test_it_goes_into_a_backup(rig):
    said(rig, "/remind --in 1h call Ann")
    snapshots = rig.store.snapshots()
    snapshots.write(list(snapshots.read()))
    assert "call Ann" in after(rig, HOUR)


def swept(rig):
    """A sweep takes more slices on a busy machine."""
    return next(filter(None, (after(rig, 1) for _ in range(300))))


def test_forget_takes_words_out_of_it_and_out_of_its_last_result(rig):
    said(rig, '/schedule --cron "0 * * * *" watch Zanzibar')
    after(rig, HOUR, ALONE | {"deliverable": "Zanzibar is calm"})
    rig.say("/forget Zanzibar", OPERATOR)
    assert "• Schedules: 1 (S1)" in swept(rig)
    rig.press(rig.posts[-1], 0, OPERATOR)
    assert "Forgotten" in swept(rig)
    assert "Zanzibar" not in after(rig, HOUR) + rig.thoughts[-1].prompt.user
    assert "[…] is calm" in rig.thoughts[-1].prompt.user


# In plain words


def proposed(rig, request, **arguments):
    rig.say(f"@router_bot {request}")
    after(rig, 0, Calls(("schedule", arguments)), ALONE)
    return next((post for post in rig.posts if post.buttons), None)


def test_only_the_requesters_press_sets_what_an_agent_proposes(rig):
    card = proposed(rig, "明天下午3点提醒我打电话", kind="reminder", text="打电话", at="2027-01-16 15:00")
    assert "提醒，仅一次：“打电话”\n接下来：周六 2027-01-16 15:00（UTC）" in card.text
    rig.press(card, 0, STRANGER)
    assert after(rig, 0) == ""
    rig.restart()
    rig.press(card, 0)
    rig.press(card, 0)
    assert "S1 · 提醒" in after(rig, 0)
    assert after(rig, 31 * HOUR) == "[Router] S1 · 提醒 Member 42\n打电话"


@pytest.mark.parametrize("presses", [True, False])
def test_a_no_and_no_answer_set_nothing(rig, presses):
    card = proposed(rig, "every Monday, sum up", kind="task", text="sum up", cron="0 9 * * 1")
    assert "Mon 2027-01-18 09:00, Mon 2027-01-25 09:00, Mon 2027-02-01 09:00" in card.text
    if presses:
        rig.press(card, 1)
    assert "Nothing was scheduled" in after(rig, 0 if presses else DAY)
    assert rig.store.schedules.count(CHAT) == 0


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        ({"at": "2026-01-16 15:00"}, "has passed in UTC"),
        ({"cron": "* * * * *"}, "15 minutes apart"),
        ({"after": "2h", "cron": "0 9 * * 1"}, "exactly one"),
        ({"after": "2h", "text": "x" * 1001}, "Shorten it"),
        ({"after": "2h", "text": "/forget Ann"}, "cannot be scheduled"),
    ],
)
def test_the_model_is_told_what_does_not_fit(rig, arguments, told):
    assert proposed(rig, "later", **{"kind": "task", "text": "sum up"} | arguments) is None
    assert told in results(rig)[0]


def test_a_script_cannot_propose_one(rig):
    rig.store.inbox.add(
        [Asked(id="1", chat=GROUP, text="every hour", source="ci", until=rig.store.now() + 30)]
    )
    after(rig, 0, Calls(("schedule", {"kind": "task", "text": "again", "after": "1h"})), ALONE)
    assert not any(post.buttons for post in rig.posts)
    assert "only a member can set a schedule" in results(rig)[0]


def test_a_scheduled_run_cannot_propose_one(rig):
    said(rig, HOURLY)
    after(rig, HOUR, Calls(("schedule", {"kind": "task", "text": "again", "after": "1h"})), ALONE)
    assert not any(post.buttons for post in rig.posts)
    assert "no such tool" in results(rig)[0]
