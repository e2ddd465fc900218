import json
import os
import signal
import subprocess
import sys
from contextlib import closing
from importlib.metadata import version

import pytest

from bench.process import environment
from store.server import is_listening, socket_url
from store.store import Store
from tests.command.watch import until

KEY = "key-that-must-stay-secret"


@pytest.fixture
def save(tmp_path):
    def write(more="", policy="open"):
        path = tmp_path / "config/passto.yaml"
        path.parent.mkdir(exist_ok=True)
        path.write_text(f"""
telegram: {{api_root: "http://127.0.0.1:9"}}
models:
  main: {{model: unpriced, api_key: {KEY}, base_url: "http://127.0.0.1:9"}}
agents:
  router: {{role: router, token: "1000001:{"a" * 35}", group_policy: {policy}}}
  brain: {{role: brain, token: "1000002:{"b" * 35}", groups: [-1001234]}}
  builder: {{role: builder, group_policy: open}}
{more}
""")
        return path

    write()
    return write


@pytest.fixture
def passto(tmp_path):
    def run(*words, **variables):
        command = [sys.executable, "-m", "passto", *words]
        return subprocess.run(
            command, cwd=tmp_path, env=environment(**variables), capture_output=True, text=True
        )

    return run


@pytest.fixture
def start(watch, save):
    return lambda *words: watch("-m", "tests.command.hollow", *words)


def test_help_lists_the_commands_and_imports_nothing_heavy(passto):
    answer = passto("--help", PYTHONPROFILEIMPORTTIME="1")
    assert {"up", "redis", "router", "worker", "demo", "check"} <= set(answer.stdout.split())
    assert "..." not in answer.stdout.partition("Commands:")[2]
    imported = {line.split("|")[-1].strip() for line in answer.stderr.splitlines()}
    assert imported & {"click", "pydantic", "structlog", "asyncio"} == {"click"}


def test_version(passto):
    assert passto("--version").stdout == f"passto {version('passto')}\n"


def test_check_sums_up_and_warns(passto, save):
    answer = passto("check")
    assert answer.returncode == 0
    rows = [line.split() for line in answer.stdout.splitlines()]
    assert ["brain", "brain", "unpriced", "allowlist:", "-1001234", "set"] in rows
    assert any(row[0] == "Warning:" and "price" in " ".join(row) for row in rows)


def test_the_flag_outranks_the_variable(passto, save, tmp_path):
    moved = save().rename(tmp_path / "my team.yaml")
    assert passto("check", PASSTO_CONFIG=str(moved)).returncode == 0
    assert passto("check", "--config", "absent.yaml", PASSTO_CONFIG=str(moved)).returncode == 2


def test_a_users_own_config_package_is_not_taken_for_ours(passto, save, tmp_path):
    (tmp_path / "config/__init__.py").write_text("raise SystemExit(9)")
    assert passto("check").returncode == 0


@pytest.mark.parametrize("command", ["check", "up", "redis", "router", "worker brain"])
def test_a_mistake_gets_its_file_and_line_and_status_2(passto, save, command):
    save(policy="opne")
    answer = passto(*command.split())
    assert answer.returncode == 2
    assert "passto.yaml:6" in answer.stderr
    assert not any(hidden in answer.stdout + answer.stderr for hidden in ("Traceback", KEY, "a" * 35))


@pytest.mark.parametrize(("name", "hint"), [("brian", "brain, builder"), ("router", "passto router")])
def test_a_wrong_worker_name_gets_the_right_ones(passto, save, name, hint):
    answer = passto("worker", name)
    assert answer.returncode == 2
    assert hint in answer.stderr


def test_up_runs_redis_and_every_agent_and_stops_cleanly(start, tmp_path):
    team = start("up")
    team.expect("running", count=3)
    bots = {event["process"]: event["bot"] for event in team.events("running")}
    assert bots == {"router": "the Router", "brain": "brain", "builder": "builder"}
    with closing(Store(socket_url(tmp_path / "data"))) as store:
        until(store.answers)
    team.press(signal.SIGINT)
    assert team.status() == 0
    assert team.events("process.stopped")[-1]["name"] == "redis"
    assert team.survivors() == []
    assert {event["level"] for event in team.events()} == {"info"}
    assert KEY not in json.dumps(team.events())


def test_a_restarted_child_has_the_latest_config(start, save):
    team = start("up")
    team.expect("running", count=3)
    save(policy="disabled")
    os.kill(team.expect("process.started", name="router")["pid"], signal.SIGKILL)
    assert team.expect("running", count=2, process="router")["policy"] == "disabled"


def test_a_second_up_is_refused_before_it_starts_anything(start, tmp_path):
    first = start("up")
    first.expect("running", count=3)
    until(lambda: is_listening(tmp_path / "data"))
    second = start("up")
    assert second.status() == 1
    [line] = second.log.read_text().splitlines()
    assert "already running" in line
    assert len(first.survivors()) == 4


def test_up_gives_up_on_data_that_it_cannot_use(start, tmp_path):
    (tmp_path / "newer").touch()
    team = start("up")
    assert team.status() == 1
    assert team.events("process.cannot_run", reason="A newer PassTo wrote this data.")
    assert team.survivors() == []


def test_a_lone_worker_names_data_that_it_cannot_use(start, tmp_path):
    (tmp_path / "newer").touch()
    worker = start("worker", "Brain")
    assert worker.status() == 1
    assert worker.log.read_text() == "A newer PassTo wrote this data.\n"


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_during_start_up_is_clean(start, tmp_path, number):
    (tmp_path / "slow").touch()
    team = start("up")
    team.expect("preloading")
    team.press(number)
    assert team.status() == 0
    assert [event["event"] for event in team.events()] == ["up.starting", "preloading"]


def test_redis_alone_comes_back_after_a_kill(start, tmp_path):
    alone = start("redis")
    until(lambda: is_listening(tmp_path / "data"))
    os.kill(alone.expect("process.started")["pid"], signal.SIGKILL)
    alone.expect("process.started", count=2)
    until(lambda: is_listening(tmp_path / "data"))


def test_redis_idles_when_the_config_names_another(start, save, tmp_path):
    save("redis_url: redis://127.0.0.1:9")
    idle = start("redis")
    idle.expect("redis.not_needed")
    with pytest.raises(subprocess.TimeoutExpired):
        idle.process.wait(0.3)
    idle.press(signal.SIGTERM)
    assert idle.status() == 0
    assert not (tmp_path / "data").exists()
