"""Trials through the whole daemon."""

import pytest

from passto.rehearsal.models_api import Calls
from passto.rehearsal.telegram import File
from store.orders import LEASE
from tests.team import GROUP, Gate
from tests.trial.courtroom import CASE, PLAIN, holdings

ANSWER = (
    {"position": "So it is."} | holdings(1) | {k: v for fields in PLAIN.values() for k, v in fields.items()}
)


def script(team, **first):
    for agent in ("router", "brain", "builder"):
        team.answers(agent, *first.get(agent, ()), *[ANSWER] * 12)


def test_a_private_file_is_out_of_the_other_sides_reach_and_a_restart_asks_nothing_twice(team):
    search, gate = Calls(("search_files", {"text": "needle"})), Gate(ANSWER)
    read = Calls(("read_file", {"path": "defendant-log.txt"}))
    script(team, brain=[search, read], builder=[search], router=[ANSWER, gate])
    team.say(f"/trial {CASE}", file=File("defendant-log.txt", b"hay\n" * 9000 + b"a needle in May\n"))
    team.wait(gate.reached.is_set)
    team.stop()
    team.skipped += LEASE + 1
    team.start()
    posts = team.posts()
    assert posts[-1].text.startswith("[Router] T1 · Judgment: So it is.")
    assert any("needle in May" in call.prompt for call in team.calls("builder"))
    for call in team.calls("brain") + team.calls("router"):
        assert "needle in May" not in call.prompt
        assert "hay\n" not in call.prompt
    assert [len(team.calls(agent)) for agent in ("brain", "builder")] == [4 + 2, 4 + 1]
    assert {post.bot for post in posts if post.text.startswith("[Defendant]")} == {"builder"}


def test_in_chinese_with_a_member_in_a_role_and_a_rerouting(team):
    script(team)
    team.say("@router_bot 开始审理：乙收了甲五千元后失联。\n角色：被告")
    assert "不构成法律意见" in team.posts()[0].text
    team.say("改为刑事", reply_to=team.posts()[-1])
    assert "请以被告身份发言：起诉与答辩" in team.posts()[-1].text
    team.say("我不认罪。", reply_to=team.posts()[-1])
    team.say("角色：无", reply_to=team.posts()[-1])
    texts = [post.text for post in team.posts()]
    assert any(text.startswith("[公诉人] T1 · 我是公诉人") for text in texts)
    assert any(text.startswith("[被告]") and text.endswith("我不认罪。\n发言完毕。") for text in texts)
    assert texts[-1].startswith("[Router] T1 · 判决：So it is.\n本庭审仅供练习，不构成法律意见。")


def test_a_single_voice_posts_the_opening_and_the_judgment(team):
    team.configure(groups={GROUP: {"voice": "single"}})
    script(team)
    team.say(f"/trial {CASE}")
    opening, judgment = team.posts()
    assert all(post.bot == "router" and "not legal advice" in post.text for post in (opening, judgment))


def test_a_member_in_a_role_gets_the_minutes_where_turns_are_not_posted(team):
    team.configure(groups={GROUP: {"voice": "single"}})
    script(team)
    team.say(f"/trial {CASE}\nrole: defendant")
    _, minutes, question = team.posts()
    assert b"I am the Plaintiff" in minutes.file.content
    assert "the court waits for you" in question.text


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("/trial", "A trial needs facts"),
        ("/trial role: defendant", "needs facts"),
        (f"/trial {CASE}\nrole: x", "Write"),
    ],
)
def test_bad_input_gets_one_line_and_calls_no_model(team, text, line):
    team.say(text)
    (answer,) = team.posts()
    assert line in answer.text
    assert not team.model.calls
