import os
import signal
import sys

import pytest

from bench.process import is_alive
from passto.supervisor import Timing
from tests.command.watch import until

PROGRAM = """
import os, pathlib, signal, subprocess, sys, time
import structlog
from passto import logs
from passto.supervisor import GIVE_UP, Child, Supervisor, Timing

logs.setup("info")
log = structlog.get_logger()

def calm():
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT, signal.SIGTERM])
    log.info("ready")
    log.info("asked", by=signal.sigwait([signal.SIGINT, signal.SIGTERM]))

def deaf():
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    log.info("ready")
    time.sleep(100)

def broken():
    raise ValueError("a bug")

def hopeless():
    sys.exit(GIVE_UP)

def parent():
    log.info("ready", helper=subprocess.Popen(["sleep", "100"]).pid)
    time.sleep(100)

def base():
    os.write(1, b"one\\ntw")
    os.write(1, b"o\\nlast \\xff words")
    pathlib.Path("laid").touch()
    calm()

foundation = Child("base", base, lambda line: log.info("heard", line=line), pathlib.Path("laid").exists)
timing = Timing(first_delay=0.01, grace=float(sys.argv[1]))
children = [Child(name, globals()[name]) for name in sys.argv[2:]]
sys.exit(Supervisor(children, foundation, timing=timing).run())
"""


@pytest.fixture
def supervise(watch):
    return lambda *names, grace=60: watch("-c", PROGRAM, str(grace), *names)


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
