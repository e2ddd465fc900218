import json

from passto.rehearsal.telegram import Button
from router.operating.notices import TEST_BUTTON
from tests.team import GROUP, MEMBER, OPERATOR, OTHER_GROUP, RELAY


def test_status_and_timeline_say_what_waits_and_why_nothing_happened(team, passto):
    team.configure(agents={"router": {"group_policy": "allowlist", "groups": [GROUP]}})
    team.answers("brain", {"question": "Which region?"})
    team.say("@router_bot plan the launch")
    team.say("@router_bot hello", OTHER_GROUP)
    team.posts()

    team.wait(lambda: passto("status").exit_code == 0)
    status = passto("status")
    assert "brain (@brain_bot): up, polled" in status.output
    assert "0 running, 1 waiting, 0 parked" in status.output
    assert f"chat {OTHER_GROUP}, sender {MEMBER}: the group is not on router's allowlist" in status.output
    assert f"groups: [{GROUP}, {OTHER_GROUP}]" in status.output
    assert f"{GROUP}: $0.0007 of $20.00" in status.output
    assert [task["id"] for task in json.loads(passto("status", "--json").output)["tasks"]] == ["T1"]

    moments = json.loads(passto("task", "t1", "--json").output)["moments"]
    assert [(moment["by"], moment["kind"]) for moment in moments] == [
        ("brain", "sent"),
        ("brain", "answer"),
        ("brain", "sent"),
        ("router", "sent"),
    ]
    assert "brain answered ($0.0007)" in passto("task", "1").output
    unknown = passto("task", "T9")
    assert (unknown.exit_code, "no task T9" in unknown.output) == (1, True)

    team.say("/status", OPERATOR, user=OPERATOR)
    team.say("/task T1", OPERATOR, user=OPERATOR)
    team.say("/status", MEMBER)
    overview, timeline = team.posts(OPERATOR)
    assert "0 running, 1 waiting, 0 parked" in overview.text
    assert "[Brain] DONE · T1" in timeline.text
    assert not team.posts(MEMBER)


def test_status_fails_where_a_worker_is_down_or_nothing_runs(team, passto):
    team.start("router", "brain")
    team.wait(lambda: team.telegram.bots["builder"].polls)
    status = passto("status")
    assert (status.exit_code, "builder (@builder_bot): DOWN" in status.output) == (1, True)

    team.stop()
    team.configure(redis_url=None)
    status = passto("status")
    assert (status.exit_code, status.output) == (1, "PassTo is not running. Start it with `passto up`.\n")


def test_the_router_greets_an_admitted_group_once_and_tells_the_operators_of_another(team):
    team.configure(agents={"router": {"group_policy": "allowlist", "groups": [GROUP]}})
    team.say("/start", OPERATOR, user=OPERATOR)
    for bot, chat in (("router", GROUP), ("router", GROUP), ("brain", GROUP), ("router", OTHER_GROUP)):
        team.telegram.add_to_group(bot, chat)

    (greeting,) = team.posts()
    assert "@router_bot write the launch plan" in greeting.text
    assert not team.posts(OTHER_GROUP)
    assert f"under agents.router, set: groups: [{GROUP}, {OTHER_GROUP}]" in team.posts(OPERATOR)[-1].text
    menus = team.telegram.bots["router"].commands
    team.wait(lambda: len(menus) == 2)
    assert all("status" in str(menu) for menu in menus.values())

    team.say("@router_bot plan it")
    assert team.heard() == ["router", *RELAY]


def test_the_button_that_the_doctor_posts_answers(team):
    team.say("/start", OPERATOR, user=OPERATOR)
    post = team.posts(OPERATOR)[-1]
    post.last_buttons = [Button("Press me", TEST_BUTTON)]
    assert team.press(post, 0, OPERATOR) == "The button works."
