import pytest

from tests.relay.talk import ALONE, ASKS, BRAIN, BUILDER, answer_to, field, taken, while_thinking
from tests.team import BASIC_GROUP, GROUP, OPERATOR, RELAY, STRANGER


def test_a_request_names_its_agent_and_its_terms(team):
    team.configure(agents={"brain": {"aliases": ["planner"]}})
    team.answers("brain", ALONE, ALONE, ALONE)
    team.say('@PLANNER plan it —budget 0.50 --deliverable "a table" --tone dry')
    assert field(team.posts()[1], "Budget").endswith("of $0.50")
    assert "Deliverable: a table" in team.calls("brain")[0].prompt
    assert field(team.posts()[1], "Input") == "plan it --tone dry"

    team.say("could you, @router_bot, name it?")
    team.posts()
    team.say("/task@router_bot price it")
    assert team.heard() == BRAIN * 3
    assert [field(post, "TASK_ID") for post in team.posts()[1::3]] == ["T1", "T2", "T3"]


def test_a_reply_goes_on_with_its_history_to_the_agent_replied_to(team):
    team.say("@router_bot write the launch plan")
    _, plan, first_summary, _, _, last_summary = team.posts()
    team.answers("brain", ALONE, ALONE)

    team.say("make it shorter", reply_to=last_summary, user=STRANGER)
    assert team.heard()[6:] == BUILDER
    for earlier in ("write the launch plan", "brain's deliverable", "builder's deliverable", "shorter"):
        assert earlier in team.calls("builder")[-1].prompt

    for target in (plan, first_summary):
        team.say("why March?", reply_to=target)
        team.posts()
    assert team.heard()[9:] == BRAIN * 2
    assert all("T1" in post.text.splitlines()[0] for post in team.posts())


def test_pass_to_hands_on_the_task_named_or_replied_to_else_a_new_one(team):
    team.say("@router_bot write the launch plan")
    plan = team.posts()[1]
    team.say("PASS_TO @Builder use plan B (TASK_ID=T1)")
    assert team.heard()[6:] == BUILDER
    assert "use plan B" in team.calls("builder")[-1].prompt
    assert "brain's deliverable" in team.calls("builder")[-1].prompt

    team.say("PASS_TO @Builder use plan C", reply_to=plan)
    assert team.heard()[9:] == BUILDER
    team.say("@router_bot PASS_TO @Brain something else")
    assert team.heard()[12:] == RELAY
    assert [field(post, "TASK_ID") for post in team.posts()[7::3]] == ["T1", "T1", "T2", "T2"]


def test_a_mistake_gets_one_line_and_no_model_call(team):
    for text, expected in {
        "@router_bot @Bulder build it": "There is no agent @Bulder. Did you mean @Builder?",
        "PASS_TO @Brian go": "Did you mean @Brain?",
        "@router_bot plan it --deadline soon": "“soon” is no deadline",
        "@router_bot plan it --budget lots": "“lots” is no budget",
        "@router_bot go on --task T9": "There is no task T9",
        "@router_bot": "What should the team do?",
        "/cancel": "You have no open task here",
        "/retry T9": "There is no task T9",
    }.items():
        answer = answer_to(team, text)
        assert expected in answer
        assert "\n" not in answer
    assert team.heard() == ["router"] * 8
    assert not team.model.calls


def test_help_and_status(team):
    assert "@Brain, @Builder" in answer_to(team, "/help")
    assert "No task is running" in answer_to(team, "/status")
    team.answers("brain", ASKS)
    team.say("@router_bot plan the launch")
    team.posts()
    with while_thinking(team, "brain", "@router_bot plan the party"):
        listing = answer_to(team, "/status@router_bot")
    assert "T1 · waiting for an answer (Brain) · plan the launch" in listing
    assert "T2 · running (Brain) · plan the party" in listing
    team.posts()
    assert "T2 · finished" in answer_to(team, "/status T2")


def test_what_starts_nothing(team):
    team.say("@router_bot write the launch plan")
    summary = team.posts()[-1]
    other_bot = {"from": {"id": 900, "is_bot": True, "first_name": "Other"}}
    for text in (
        "shall we have lunch?",
        "@router_bot_fan plan it",
        "write to me@router_bot.com",
        "@Somebody plan it",
        "type `@router_bot plan it` to start",
        "/status@other_bot",
    ):
        team.say(text)
    team.say(
        "@router_bot plan it",
        user=OPERATOR,
        forward_origin={"type": "hidden_user", "date": 1, "sender_user_name": "A"},
    )
    team.say("@router_bot plan it", **other_bot)
    team.telegram.edit(team.say("plan it"), "@router_bot plan it")
    for text in ("thanks", "ok", "好的", "收到", "👍", "@alice what do you think?"):
        team.say(text, reply_to=summary)
    assert team.heard() == RELAY

    team.configure(trusted_bots=[900])
    team.say("@router_bot plan it", **other_bot)
    assert team.heard() == RELAY * 2


def test_ok_is_an_answer_while_a_question_waits(team):
    team.answers("brain", ALONE | {"question": "Is March fine?"})
    team.say("@router_bot plan the launch")
    team.say("ok", reply_to=team.posts()[1])
    assert team.heard() == BRAIN + RELAY


def test_an_edit_to_a_running_request_is_told_once_that_it_was_not_applied(team):
    with while_thinking(team, "brain", "@router_bot plan for March") as request:
        team.telegram.edit(request, "@router_bot plan for March")
        team.telegram.edit(request, "@router_bot plan for April")
        team.telegram.edit(request, "@router_bot plan for April")
        assert "not applied" in team.first(2)[1].text
    assert team.heard() == ["brain ACK", "router", *RELAY[1:]]
    team.telegram.edit(request, "@router_bot plan for May")
    assert len(team.heard()) == 7
    assert not any("April" in call.prompt for call in team.model.calls)


@pytest.mark.parametrize("chat", [GROUP, BASIC_GROUP])
def test_a_message_that_every_bot_hears_acts_once(team, chat):
    for bot in team.telegram.bots.values():
        bot.reads_all = True
    team.say("@router_bot write the launch plan", chat)
    assert team.heard(chat) == RELAY
    team.say("make it shorter", chat, reply_to=team.posts(chat)[4])
    assert team.heard(chat) == RELAY + BUILDER
    team.say("add a date", chat, reply_to=team.posts(chat)[5])
    assert team.heard(chat) == RELAY + BUILDER * 2


def test_with_privacy_mode_on_commands_and_replies_still_arrive(team):
    team.telegram.bots["router"].reads_all = False
    team.answers("brain", ASKS)
    team.say("/task@router_bot plan the launch")
    taken(team, team.say("Europe", reply_to=team.posts()[1]))
    assert team.heard() == BRAIN + RELAY


def test_posts_stay_in_the_topic_and_a_chain_of_replies_is_no_topic(team):
    team.answers("builder", {"deliverable": "long " * 2000})
    team.say("@router_bot write the launch plan", topic=7)
    team.posts()
    team.say("/status", topic=7)
    assert [post.topic for post in team.posts()] == [7] * 7
    team.say("@router_bot plan the party", reply_to=team.say("a party, anyone?"))
    assert [post.topic for post in team.posts()[7:]] == [None] * 6
