import io
import json
import os
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest
from click.testing import CliRunner

from passto import asking
from passto.cli import main
from passto.rehearsal.models_api import Calls
from tests.team import GROUP, OPERATOR, OTHER_GROUP, RELAY
from tests.work.conftest import orders  # noqa: F401


@pytest.fixture
def ask(team, monkeypatch):
    # The log's set-up and its scrubber would outlast the test.
    monkeypatch.setattr("passto.logs.setup", lambda level: None)
    monkeypatch.setattr("passto.logs._process.scrub", str)
    monkeypatch.setattr("socket.gethostname", lambda: "ci-7")
    team.configure(agents={"router": {"group_policy": "allowlist", "groups": [GROUP]}})

    def run(*words, group=GROUP, typed=None):
        flags = ["--config", str(team.folder / "passto.yaml"), "--group", str(group)]
        return CliRunner().invoke(main, ["ask", *flags, *map(str, words)], typed, catch_exceptions=False)

    return run


def last_line(text):
    """In this process, the team's log goes to the same stream."""
    return [line for line in text.splitlines() if not line.startswith("20")][-1]


def test_the_group_sees_the_request_and_its_source_and_then_the_usual_cards(team, ask, tmp_path):
    team.start()
    team.say("hello", topic=7)
    (log := tmp_path / "build.log").write_text("error: disk full, with key-of-the-model")
    team.answers("builder", Calls(("read_file", {"path": "build.log"})))
    answer = ask("--topic", 7, "--attach", log, "--wait", "why did the build fail? --deadline 5m")
    assert (answer.exit_code, last_line(answer.stdout)) == (0, "builder's deliverable")

    assert team.heard() == ["router", *RELAY]
    request, *_ = posts = team.posts()
    assert (
        request.text
        == "[Router] T1 · A request from a script on ci-7\nWith: build.log\nwhy did the build fail?"
    )
    assert {post.topic for post in posts} == {7}
    assert "error: disk full" in team.calls("brain")[0].prompt
    read = str(team.calls("builder")[1].request["messages"][-1])
    assert ("error: disk full" in read, "key-of-the-model" in read) == (True, False)

    team.say("and how do we mend it?", reply_to=request)
    assert sum("from a script" in post.text for post in team.posts()) == 1
    assert "how do we mend it" in team.calls("brain")[-1].prompt


def test_an_archive_from_a_pipe_becomes_a_folder(team, ask):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("unit.log", "3 tests failed")
        archive.writestr("again.log", "3 tests failed")
    reading, writing = os.pipe()
    os.write(writing, packed.getvalue())
    os.close(writing)
    team.start()
    team.answers("builder", Calls(("read_file", {"path": f"{reading}/again.log"})))
    answer = ask("--attach", f"/dev/fd/{reading}", "--wait", "why?")
    os.close(reading)
    assert answer.exit_code == 0, answer.stderr
    assert "3 tests failed" in str(team.calls("builder")[1].request["messages"][-1])


def test_without_wait_it_gives_the_id_in_one_voice_and_in_the_requests_language(team, ask):
    team.configure(groups={GROUP: {"voice": "single"}})
    team.start()
    answer = ask("--from", "监控", "-", typed="磁盘快满了，查一下原因\n".encode())
    assert (answer.exit_code, last_line(answer.stdout)) == (0, "T1")
    request, summary = team.posts()
    assert request.text == "[Router] T1 · 来自 监控 上的脚本的请求\n磁盘快满了，查一下原因"
    assert summary.reply_to is request


@pytest.mark.parametrize(
    ("answer", "status", "told"),
    [({"question": "Which build?"}, "waiting", "Which build?"), (401, "failed", "key")],
)
def test_a_task_that_does_not_finish_exits_with_1(team, ask, answer, status, told):
    team.start()
    team.answers("brain", answer)
    result = ask("--wait", "--json", "look into it")
    outcome, _ = json.JSONDecoder().raw_decode(result.stdout[result.stdout.index("{\n") :])
    assert (result.exit_code, outcome["task"], outcome["status"]) == (1, "T1", status)
    assert told in outcome["summary"]


@pytest.mark.parametrize(
    ("answer", "code"),
    [({"cannot": "rerun it"}, 1), ({"conclusions": ["I can't rerun it."]}, 1), ({"cannot": "none"}, 0)],
)
def test_work_that_the_agent_could_not_do_exits_with_1(team, ask, answer, code):
    team.start()
    team.answers("brain", answer | {"ready_for_build": False})
    result = ask("--wait", "rerun the build")
    assert (result.exit_code, "its status is incomplete" in result.stderr) == (code, bool(code))
    assert ("could not finish" in team.posts()[-1].text) == bool(code)


def test_it_approves_nothing_and_waits_for_an_operator(team, ask, orders):  # noqa: F811
    team.start()
    team.answers("builder", Calls(("shop_place_order", {"item": "tea", "quantity": 1}), text="why"))
    assert ask("buy tea").exit_code == 0
    card = next(post for post in team.posts() if post.buttons)
    assert "only start a new task" in ask("--", "approve --task T1").stderr
    assert orders() == []
    with ThreadPoolExecutor() as script:
        told = []
        waiting = script.submit(asking.outcome_of, team.store, "T1", told.append)
        team.wait(lambda: told)
        team.press(card, 0, OPERATOR)
        assert (waiting.result(30).status, len(orders())) == ("finished", 1)


def test_what_is_refused_names_the_cause_and_starts_nothing(team, ask, tmp_path):
    team.configure(limits={"request_length": 50})
    team.start()
    (empty := tmp_path / "build.log").touch()
    for result, code, told in (
        (ask("look", group=OTHER_GROUP), 1, f"groups: [{GROUP}, {OTHER_GROUP}]"),
        (ask("look", group=OPERATOR), 2, "--group"),
        (ask("/cancel T1"), 1, "only start a new task"),
        (ask("look --budget 99"), 1, "Only an operator"),
        (ask("look --deadline soon"), 1, "is no deadline"),
        (ask(" "), 1, "What should the team do?"),
        (ask("look " * 20), 2, "--attach"),
        (ask("--attach", empty, "look"), 1, "build.log: It is empty"),
    ):
        assert (result.exit_code, told in result.stderr) == (code, True), result.stderr
    assert (team.posts(), team.store.tasks.get("T1")) == ([], None)


def test_a_request_that_no_router_takes_is_dropped(team, ask, monkeypatch):
    monkeypatch.setattr(asking, "PATIENCE", 0.1)
    monkeypatch.setattr(asking, "_SLACK", 0.1)
    result = ask("look")
    assert (result.exit_code, "passto up" in result.stderr) == (1, True)
    team.start()
    assert (team.posts(), team.store.tasks.get("T1")) == ([], None)


def test_a_topic_that_is_not_there_exits_with_1_and_costs_nothing_until_it_is_retried(team, ask):
    team.start()
    result = ask("--topic", 99, "look into it")
    assert (result.exit_code, "thread not found" in result.stderr, "--topic" in result.stderr) == (
        1,
        True,
        True,
    )
    [failed] = team.posts()
    assert ("thread not found" in failed.text, team.model.calls) == (True, [])
    team.say("/retry T1", user=OPERATOR)
    assert team.heard() == ["router", "router", *RELAY]
    assert team.posts()[1].text.endswith("from a script on ci-7\nlook into it")


def test_topic_1_is_general(team, ask):
    team.start()
    assert ask("--topic", 1, "look into it").exit_code == 0
    assert team.heard() == ["router", *RELAY]
