from structlog.testing import capture_logs

from tests.relay.talk import ANONYMOUS, ASKS, BRAIN, answer_to, field, while_thinking
from tests.team import BASIC_GROUP, GROUP, MEMBER, OPERATOR, OTHER_GROUP, RELAY, STRANGER

SUPERGROUP = -1001000000009


def test_where_the_router_is_not_admitted_nothing_happens_until_the_policy_changes(team):
    team.configure(agents={"router": {"group_policy": "allowlist", "groups": [OTHER_GROUP]}})
    with capture_logs() as logs:
        request = team.say("@router_bot write the launch plan")
        team.say("/help")
        team.say("/task@brain_bot plan it")
        assert team.heard() == []
    assert not team.model.calls
    assert not request.reactions
    refusal = next(entry for entry in logs if entry["event"] == "chat.not_admitted")
    assert (refusal["chat"], refusal["sender"]) == (GROUP, MEMBER)
    assert "allowlist" in refusal["reason"]
    assert str(GROUP) in refusal["fix"]

    team.configure(agents={"router": {"groups": [GROUP]}})
    team.say("@router_bot write the launch plan")
    assert team.heard() == RELAY
    team.configure(agents={"router": {"group_policy": "disabled"}})
    team.say("make it shorter", reply_to=team.posts()[-1])
    assert team.heard() == RELAY


def test_the_router_says_once_that_a_worker_is_not_admitted(team):
    team.configure(agents={"builder": {"group_policy": "disabled"}})
    team.say("@router_bot write the launch plan")
    assert team.heard() == [*BRAIN, "router"]
    assert "Builder could not finish: its bot is not admitted" in team.posts()[-1].text
    assert not team.calls("builder")

    team.configure(agents={"builder": {"group_policy": "open"}})
    team.say("/retry T1")
    assert team.heard()[4:] == RELAY[3:]


def test_an_agent_with_no_token_is_not_admitted_where_each_speaks(team):
    team.configure(agents={"brain": {"token": None}})
    team.say("@router_bot write the launch plan")
    assert team.heard() == ["router"]
    assert "not admitted" in team.posts()[0].text
    assert not team.model.calls


def test_a_policy_that_closes_stops_a_task_that_is_under_way(team):
    with while_thinking(team, "brain", "@router_bot write the launch plan"):
        team.configure(agents={"router": {"group_policy": "disabled"}})
    assert team.heard() == ["brain ACK"]
    assert not team.calls("builder")


def test_allow_from_covers_requests_replies_and_buttons(team):
    team.configure(groups={GROUP: {"allow_from": [MEMBER], "auto_advance": 0}})
    team.say("@router_bot plan it", user=STRANGER)
    team.say("@router_bot plan it", **ANONYMOUS)
    assert team.heard() == []
    team.say("@router_bot plan it")
    offer = team.posts()[1]
    team.say("yes", reply_to=offer, user=STRANGER)
    assert "may not" in team.press(offer, 0, user=STRANGER)
    assert team.heard() == BRAIN
    team.press(offer, 0)
    assert team.heard() == RELAY


def test_private_chats_are_for_operators_and_the_router(team):
    team.say("@router_bot plan it", MEMBER)
    team.say("/start", MEMBER)
    team.say("plan it", OPERATOR, user=OPERATOR, to="brain")
    assert team.heard(None) == []
    team.say("plan it", OPERATOR, user=OPERATOR)
    assert team.heard(OPERATOR) == ["router"]
    assert "builder's deliverable" in team.posts(OPERATOR)[0].text


def test_only_the_requester_or_a_named_operator_cancels_retries_or_overspends(team):
    team.answers("brain", ASKS, ASKS)
    team.say("@router_bot plan the launch")
    team.posts()
    assert "Only the member who asked" in answer_to(team, "/cancel T1", user=STRANGER)
    assert "Only the member who asked" in answer_to(team, "/cancel T1", user=OPERATOR, **ANONYMOUS)
    team.say("/cancel T1", user=OPERATOR)
    assert "Cancelled" in team.posts()[-1].text

    assert "Only the member who asked" in answer_to(team, "/retry T1", user=STRANGER)
    assert "Only an operator" in answer_to(team, "/retry T1 --budget 2")
    assert "Only an operator" in answer_to(team, "@router_bot go --budget 2", user=OPERATOR, **ANONYMOUS)
    team.say("/retry T1 --budget 2", user=OPERATOR)
    assert field(team.posts()[-2], "Budget").endswith("of $2.00")


def test_a_task_id_means_nothing_in_another_chat(team):
    team.answers("brain", ASKS)
    team.say("@router_bot plan the launch")
    team.posts()
    for text in ("/cancel T1", "/status T1", "PASS_TO @Builder go (TASK_ID=T1)"):
        assert "There is no task T1" in answer_to(team, text, OTHER_GROUP, user=OPERATOR)
    assert "No task is running" in answer_to(team, "/status", OTHER_GROUP)
    assert team.heard() == BRAIN


def test_a_join_that_an_upgrade_explains_alarms_nobody_and_another_still_does(team, monkeypatch):
    monkeypatch.setattr("router.operating.notices.UPGRADE", 3)
    team.configure(agents={"router": {"group_policy": "allowlist", "groups": [BASIC_GROUP]}})
    team.say("/start", OPERATOR, user=OPERATOR)
    team.telegram.add_to_group("router", SUPERGROUP)
    team.posts()
    team.telegram.upgrade(BASIC_GROUP, SUPERGROUP)
    team.telegram.add_to_group("router", OTHER_GROUP)
    alarms = team.wait(lambda: [post.text for post in team.posts(OPERATOR) if "not admitted" in post.text])
    assert [f"chat {OTHER_GROUP}" in alarm for alarm in alarms] == [True]
    assert team.posts(SUPERGROUP) == []


def test_a_supergroup_keeps_its_policy_and_tasks_and_the_notice_is_kept_for_the_operator(team):
    listed = {"group_policy": "allowlist", "groups": [BASIC_GROUP]}
    team.configure(
        agents=dict.fromkeys(("router", "brain", "builder"), listed),
        groups={BASIC_GROUP: {"allow_from": [MEMBER]}},
    )
    with while_thinking(team, "brain", "@router_bot plan the launch", ASKS, chat=BASIC_GROUP):
        team.telegram.upgrade(BASIC_GROUP, SUPERGROUP)
    assert team.heard(SUPERGROUP) == BRAIN[1:]
    team.say("@router_bot Asia --task T1", SUPERGROUP, user=STRANGER)
    team.say("@router_bot Europe --task T1", SUPERGROUP)
    assert team.heard(SUPERGROUP) == BRAIN[1:] + RELAY

    assert not [call for call in team.telegram.calls if call.params.get("chat_id") == OPERATOR]
    for _ in range(2):
        team.say("/start", OPERATOR, user=OPERATOR)
        assert sum(f"became the supergroup {SUPERGROUP}" in post.text for post in team.posts(OPERATOR)) == 1
