import os
import signal
import sys

import pytest

from bench.process import is_alive
from passto.supervisor import Supervisor, Timing
from tests.command.watch import until

PROGRAM = "import sys; from tests.command.children import main; main(*sys.argv[1:])"


@pytest.fixture(params=["fork", "spawn"])
def supervise(watch, request):
    return lambda *names, grace=60: watch("-c", PROGRAM, request.param, str(grace), *names)


@pytest.mark.parametrize(
    ("platform", "setting", "spawns"),
    [("darwin", "", True), ("linux", "", False), ("linux", "spawn", True), ("darwin", "fork", False)],
)
def test_children_are_spawned_on_macos_and_where_that_is_asked_for(monkeypatch, platform, setting, spawns):
    monkeypatch.setattr(sys, "platform", platform)
    monkeypatch.setenv("PASSTO_START", setting)
    assert Supervisor([]).spawns is spawns


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_the_foundation_starts_first_and_stops_last(supervise, number):
    if signal.getsignal(signal.SIGHUP) == signal.SIG_IGN == signal.getsignal(number):
        pytest.skip("the tests run under nohup")
    team = supervise("calm")
    team.expect("ready", count=2)
    team.press(number)
    assert team.status() == 0
    assert [event["name"] for event in team.events("process.started")] == ["base", "calm"]
    asked = [(event["process"], event["by"]) for event in team.events("asked")]
    assert asked == [("calm", signal.SIGTERM), ("base", signal.SIGTERM)]
    assert [event["line"] for event in team.events("heard")] == ["one", "two", "last \ufffd words"]
    assert team.survivors() == []


def test_a_crashing_child_comes_back_ever_more_slowly_and_disturbs_no_other(supervise):
    team = supervise("calm", "broken")
    team.expect("process.ended", count=4)
    assert [event["restart_in"] for event in team.events("process.ended")][:4] == [0.01, 0.02, 0.04, 0.08]
    assert "ValueError: a bug" in team.expect("process.crashed", process="broken")["exception"]
    assert len(team.events("process.started", name="calm")) == 1


def test_the_delay_has_a_ceiling_and_resets_after_a_healthy_run():
    timing = Timing(first_delay=1, longest_delay=30, healthy_run=60)
    assert timing.delay(last_delay=20, ran_for=59) == 30
    assert timing.delay(last_delay=30, ran_for=60) == 1


def test_a_killed_child_takes_its_own_children_along_and_comes_back(supervise):
    team = supervise("parent")
    helper = team.expect("ready", process="parent")["helper"]
    os.kill(team.expect("process.started", name="parent")["pid"], signal.SIGKILL)
    team.expect("ready", count=2, process="parent")
    assert team.expect("process.ended")["cause"] == "signal 9"
    until(lambda: not is_alive(helper))


def test_a_child_that_gives_up_ends_them_all(supervise):
    team = supervise("calm", "hopeless")
    assert team.status() == 1
    assert len(team.events("process.started", name="hopeless")) == 1
    assert team.survivors() == []


def test_a_child_that_will_not_stop_is_killed_in_time(supervise):
    team = supervise("deaf", grace=0.3)
    team.expect("ready", count=2)
    team.press(signal.SIGTERM)
    assert team.status() == 0
    assert team.events("process.killed", name="deaf")
    assert team.survivors() == []


def test_a_second_ctrl_c_kills_at_once(supervise):
    team = supervise("calm", "deaf")
    team.expect("ready", count=3)
    team.press(signal.SIGINT)
    team.expect("process.stopped", name="calm")
    team.press(signal.SIGINT)
    assert team.status() == 0
    assert team.survivors() == []


def test_a_paused_child_is_woken_to_stop(supervise):
    team = supervise("calm")
    team.expect("ready", count=2)
    os.kill(team.expect("process.started", name="calm")["pid"], signal.SIGSTOP)
    team.press(signal.SIGTERM)
    assert team.status() == 0
    assert team.events("asked", process="calm")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has a parent-death signal")
def test_a_killed_supervisor_leaves_no_orphan(supervise):
    team = supervise("calm", "deaf")
    team.expect("ready", count=3)
    team.process.kill()
    until(lambda: team.survivors() == [])
