"""What the chat reads once people have answered, and what it takes them to mean."""

import pytest

from protocol.chat import Person
from protocol.units import DAY, HOUR
from tests.engine.rig import Fate, config_for
from tests.relay.talk import ALONE, ASKS, BRAIN
from tests.team import GROUP, MEMBER, RELAY, STRANGER

ANN, BOB = Person(id=MEMBER, name="Ann"), Person(id=STRANGER, name="Bob")


def told(rig, text, user=ANN, **more):
    """The posts that follow."""
    before = len(rig.posts)
    rig.say(text, user, **more)
    rig.run()
    return rig.posts[before:]


def offered(rig, request="write the launch plan", **fields):
    """Builder's DONE and its summary, which ask whether to hand back to Brain."""
    rig.answers += [{}, {"pass_to": "brain"} | fields]
    return told(rig, f"@router_bot {request}")[-2:]


def asked(rig):
    rig.answers.append(ASKS)
    return told(rig, "@router_bot plan the launch")[-2:]


def test_no_on_a_handoff_is_said_on_the_done_the_summary_and_the_pop_up(rig):
    done, summary = offered(rig)
    assert "Status: waiting" in done.text
    pressed = rig.press(done, 1, BOB)
    rig.run()

    assert rig.pop_ups[pressed.query] == "You chose “No”."
    assert "Shall I hand this to Brain?\nBob chose “No”, so this is finished.\n" in rig.reads(done)
    assert "Status: done" in rig.reads(done)
    assert "Blocking: none" in rig.reads(done)
    assert rig.reads(done).endswith("PASS_TO @router_bot (TASK_ID=T1)")
    assert rig.reads(summary).endswith("Shall I hand this to Brain?\nBob chose “No”, so this is finished.")
    assert rig.heard() == RELAY


@pytest.mark.parametrize(
    ("words", "stamp"),
    [
        ("yes please", "Ann chose “Yes”."),
        ("shorter first", "Answered by Ann."),
        ("/cancel", "Cancelled by Ann."),
    ],
)
def test_a_typed_answer_is_said_as_a_press_is(rig, words, stamp):
    cards = offered(rig)
    told(rig, words, reply_to=cards[0])
    for card in cards:
        assert stamp in rig.reads(card)
        assert "yes or no" not in rig.reads(card).lower()


def test_a_lapsed_card_says_so_even_after_a_reply_reopens_its_task(rig):
    done, summary = offered(rig)
    rig.skip(8 * DAY)
    rig.run()
    told(rig, "go on with it", reply_to=summary)
    assert all("Nobody answered in time." in rig.reads(card) for card in (done, summary))


def test_a_single_voice_says_it_in_chinese(rig, tmp_path):
    rig.config = config_for(tmp_path, groups={GROUP: {"voice": "single"}})
    (summary,) = offered(rig, "写一份发布计划", evidence=["Assumption: 三月发布"])
    assert summary.rings
    assert "• 假设：三月发布" in summary.text
    rig.press(summary, 1, ANN)
    rig.run()
    assert rig.reads(summary).endswith("要交给 Brain 继续吗？\nAnn 选择了“否”，任务到此结束。")


@pytest.mark.parametrize("fate", [Fate.KILLED_BEFORE, Fate.NOT_SENT, Fate.THROTTLED])
def test_a_stamp_outlasts_kills_and_outages(rig, fate):
    cards = offered(rig)
    rig.press(cards[0], 1, ANN)
    rig.crash_before_commit(rig.engine.step)
    rig.engine.step()
    while rig.work(fate):
        pass
    assert not rig.reworded
    rig.skip(HOUR)
    rig.recover()
    assert all("Ann chose “No”" in rig.reads(card) for card in cards)


def test_a_stamp_waits_for_room_in_a_busy_chat(rig, tmp_path):
    rig.config = config_for(tmp_path, telegram={"group_messages_per_minute": 4})
    _, summary = offered(rig)
    told(rig, "no", reply_to=summary)
    assert rig.reads(summary) == summary.text
    rig.recover()
    assert "Ann chose “No”" in rig.reads(summary)


def test_a_question_rings_once_and_is_never_called_done(rig):
    done, summary = asked(rig)
    assert (done.rings, summary.rings) == (True, False)
    assert "Status: waiting" in done.text
    assert summary.text.startswith("[Router] T1 · Brain is waiting.")
    told(rig, "Portugal", BOB, reply_to=done)
    assert "Which region?\nAnswered by Bob." in rig.reads(done)
    assert "Status: asked" in rig.reads(done)


@pytest.mark.parametrize(
    "fields",
    [
        {"cannot": "make an mp4"},
        {"conclusions": ["I can’t make an mp4."]},
        {"conclusions": ["我无法生成 mp4。"]},
    ],
)
def test_what_cannot_be_done_is_never_called_done(rig, fields):
    rig.answers.append(ALONE | fields)
    _, done, summary = told(rig, "@router_bot make a video")
    assert "Status: incomplete" in done.text
    assert "mp4" in done.text.partition("Blocking: ")[2]
    assert "Brain could not finish" in summary.text
    assert summary.text.endswith("Next: nothing more is done unless you reply.")


def test_what_cannot_be_done_still_blocks_once_a_handoff_is_declined(rig):
    done, _ = offered(rig, cannot="make an mp4")
    rig.press(done, 1, BOB)
    rig.run()
    assert "Status: incomplete" in rig.reads(done)
    assert "Blocking: make an mp4" in rig.reads(done)


def test_a_plain_answer_is_short(rig):
    plain = {"conclusions": ["160.65"], "evidence": [], "next_steps": ["None."], "deliverable": "**160.65**"}
    rig.answers.append(ALONE | plain)
    _, done, summary = told(rig, "@router_bot what is 135 plus 19%?")
    assert done.text.startswith("[Brain] DONE · T1\nConclusion\n1. 160.65\n\nTASK_ID: T1\nStatus: done\n")
    assert done.text.count("160.65") == 1
    assert summary.text.splitlines() == [
        "[Router] T1 · Brain is done: 160.65",
        "Next: nothing, this is finished. Reply to take it further.",
    ]


def test_the_acks_of_a_follow_up_quote_it(rig):
    plan = told(rig, "@router_bot write the launch plan")[1]
    posts = told(rig, "make it for winter", reply_to=plan)
    assert "planning “make it for winter”" in posts[0].text
    assert "building “make it for winter”" in posts[3].text


def test_only_an_ack_that_showed_progress_is_put_back(rig):
    rig.say("@router_bot write the launch plan")
    rig.run(until=lambda: rig.posts)
    rig.engine.step()
    rig.skip(90)
    rig.run()
    assert rig.reworded == {rig.posts[0].id: rig.posts[0].text}


def test_a_bare_cancel_or_retry_names_the_members_own_tasks(rig):
    told(rig, "@router_bot write a poem")
    assert told(rig, "/retry")[0].text.startswith("[Router] You have no stopped task")
    asked(rig)
    assert told(rig, "/cancel")[0].text == "[Router] Which task? Write /cancel T2 for “plan the launch”."
    assert told(rig, "/cancel", BOB)[0].text == "[Router] You have no open task here to cancel."
    told(rig, "/cancel T2")
    assert told(rig, "/retry")[0].text == "[Router] Which task? Write /retry T2 for “plan the launch”."


def test_a_mistyped_command_gets_the_nearest_and_another_bots_gets_nothing(rig):
    assert told(rig, "/stauts")[0].text == "[Router] There is no command /stauts. Did you mean /status?"
    assert not told(rig, "/weather")
    assert not told(rig, "/stauts@other_bot")


def test_commands_speak_as_the_group_does_where_the_senders_app_does_not_tell(rig):
    for request in ("写一份发布计划", "写一首诗", "write a poem"):
        told(rig, f"@router_bot {request}")
    assert "本群没有" in told(rig, "/status")[0].text
    assert "是想写 /status 吗" in told(rig, "/stauts", locale="de")[0].text
    assert "No task is running" in told(rig, "/status", locale="en")[0].text


@pytest.mark.parametrize(
    "words", ["@router_bot Portugal", "@Brain Portugal", "@router_bot ok", "@router_bot the D2C shops"]
)
def test_a_mention_with_no_reply_answers_the_question_that_waits_for_its_sender(rig, words):
    done, _ = asked(rig)
    assert told(rig, words)[0].text.startswith("[Brain] ACK · T1")
    assert rig.heard() == BRAIN + RELAY
    assert "Answered by Ann." in rig.reads(done)


def test_a_mention_answers_a_handoff_only_with_a_yes_or_a_no(rig):
    done, _ = offered(rig)
    assert "T2" in told(rig, "@router_bot a poem")[0].text
    assert not told(rig, "@router_bot no")
    assert "Ann chose “No”" in rig.reads(done)


@pytest.mark.parametrize("more", [{"user": BOB}, {"topic": 7}])
def test_a_mention_by_another_member_or_in_another_topic_is_a_new_task(rig, more):
    asked(rig)
    assert "T2" in told(rig, "@router_bot Portugal", **more)[0].text
    assert rig.heard() == BRAIN + RELAY


@pytest.mark.parametrize(
    ("words", "later"),
    [
        ("@router_bot write a poem", 0),
        ("@router_bot 帮我写首诗", 0),
        ("/task Portugal", 0),
        ("@router_bot Portugal", 2 * HOUR),
    ],
)
def test_a_new_request_past_an_open_question_is_told_of_it_once(rig, words, later):
    asked(rig)
    rig.skip(later)
    posts = told(rig, words) + told(rig, "@router_bot write a song")
    assert sum("/cancel T1" in post.text for post in posts) == 1
    assert rig.store.tasks.get("T1").awaits_an_answer
    assert rig.store.tasks.get("T3")
