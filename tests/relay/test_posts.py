"""What the cards look like in the chat, with each agent's voice and with one."""

import re

import pytest

from tests.proxies import HttpProxy, SocksProxy
from tests.relay.talk import ALONE, ASKS, BRAIN, field, while_thinking
from tests.team import GROUP, OTHER_GROUP, RELAY
from tests.tls import TlsFront

FIELDS = ["TASK_ID", "Status", "Input", "Output", "Budget", "Deadline", "Blocking", "Links/Artifacts"]
LONG = "# The plan\n\n" + "\n".join(f"{n}. step 🚀 {n} of the plan" for n in range(1, 900))


def test_headings_follow_the_language_and_the_fields_do_not(team):
    team.configure(groups={OTHER_GROUP: {"language": "zh"}})
    team.say("@router_bot write the launch plan")
    team.posts()
    team.say("请＠router_bot写发布计划")
    team.say("@router_bot write the launch plan", OTHER_GROUP)
    english, chinese, fixed = team.posts()[1], team.posts()[7], team.posts(OTHER_GROUP)[1]
    assert "Conclusion\n1. brain's conclusion\nEvidence\n• brain's evidence\nNext\n" in english.text
    for done in (chinese, fixed):
        assert "结论" in done.text
        assert "Conclusion" not in done.text
    for done in (english, chinese, fixed):
        task = field(done, "TASK_ID")
        *fields, ready, last = done.text.splitlines()[-10:]
        assert done.text.startswith(f"[Brain] DONE · {task}\n")
        assert [line.partition(": ")[0] for line in fields] == FIELDS
        assert (ready, last) == ("READY_FOR_BUILD: true", f"PASS_TO @router_bot (TASK_ID={task})")
        assert {"bold", "expandable_blockquote"} <= {entity["type"] for entity in done.entities}


def test_a_long_result_is_one_document_that_a_reply_can_go_on_from(team):
    team.answers("brain", ASKS | {"deliverable": LONG})
    team.say("@router_bot write the launch plan")
    assert team.heard() == BRAIN
    _, done, summary = team.posts()
    assert LONG in done.file.content.decode()
    assert "Which region?" in done.text
    assert done.file.name == field(done, "Links/Artifacts")
    assert done.file.name in summary.text
    team.say("Europe", reply_to=done)
    assert team.heard() == BRAIN + RELAY
    assert "step 🚀 899" in team.calls("brain")[1].prompt


def test_markdown_is_rendered_and_markup_stays_text(team):
    markup = '<b>x</b> <a href="tg://user?id=1">y</a> & List<int> {task}'
    team.answers("brain", ALONE | {"conclusions": [markup], "deliverable": "Run `make` and **wait**"})
    team.say(f"@router_bot {markup}")
    assert all(markup in post.text for post in team.posts())
    done = team.posts()[1]
    assert "Run make and wait" in done.text
    assert "code" in {entity["type"] for entity in done.entities}
    assert not any(entity.get("url") for post in team.posts() for entity in post.entities)


def test_half_a_character_from_a_model_breaks_nothing(team):
    team.answers("brain", '{"conclusions": ["half \\ud83d of it"], "ready_for_build": true}')
    team.say("@router_bot plan it")
    assert team.heard() == RELAY
    assert [field(post, "Status") for post in team.posts()[1::3]] == ["done", "done"]


def test_progress_is_the_typing_sign(team):
    with while_thinking(team, "brain", "@router_bot write the launch plan"):
        team.wait(lambda: ("brain", "sendChatAction") in [call[:2] for call in team.telegram.calls])
    assert team.heard() == RELAY


def test_with_a_single_voice_one_bot_is_enough(team):
    no_bot = {"token": None, "group_policy": None}
    team.configure(agents={"brain": no_bot, "builder": no_bot}, groups={GROUP: {"voice": "single"}})
    team.answers("brain", ASKS)
    team.answers("builder", {}, {"deliverable": LONG})
    team.say("@Builder write the launch plan")
    (question,) = team.posts()
    assert "Brain asks: Which region?" in question.text

    team.say("Europe", reply_to=question)
    (summary,) = team.posts()[1:]
    for part in ("conclusion", "evidence", "next step", "deliverable"):
        assert f"builder's {part}" in summary.text
    assert not summary.silent
    team.say("in full, please", reply_to=summary)
    assert LONG in team.posts()[2].file.content.decode()
    assert [call.model for call in team.model.calls] == ["brain", "brain", "builder", "builder"]


def test_with_a_single_voice_other_bots_keep_quiet_under_the_same_allowance(team):
    team.configure(groups={GROUP: {"voice": "single"}})
    team.answers("builder", {"pass_to": "brain"}, 401)
    team.say("@brain_bot write the launch plan")
    (offer,) = team.posts()
    assert len(team.model.calls) == 2
    team.press(offer, 0)
    failure = team.posts()[1]
    assert "Builder could not finish" in failure.text
    assert "brain's deliverable" in failure.text
    assert {call.bot for call in team.telegram.calls if re.match("send|edit|set", call.method)} == {"router"}


@pytest.mark.parametrize("kind", [HttpProxy, SocksProxy])
def test_polls_and_posts_go_through_the_proxy(team, kind):
    with kind() as proxy:
        team.configure(telegram={"proxy": proxy.url})
        team.say("@router_bot write the launch plan")
        assert team.heard() == RELAY
        team.stop()
    assert len(proxy.targets) >= 6  # each bot polls on one connection, and posts on another


def test_telegram_and_the_model_trust_an_authority_that_the_env_file_names(team, tmp_path, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", "")  # so that what PassTo exports is undone
    monkeypatch.setattr("config.runtime.proxy._adopted", {})
    (tmp_path / "model").mkdir()
    with (
        TlsFront(team.telegram.url, tmp_path, "IP:127.0.0.1") as telegram,
        TlsFront(team.model.url, tmp_path / "model", "IP:127.0.0.1") as model,
    ):
        (both := tmp_path / "both.pem").write_text(
            telegram.certificate.read_text() + model.certificate.read_text()
        )
        (tmp_path / ".env").write_text(f"SSL_CERT_FILE='{both}'")
        team.configure(telegram={"api_root": telegram.url}, models={"brain": {"base_url": model.url}})
        team.say("@router_bot write the launch plan")
        assert team.heard() == RELAY
        team.stop()
