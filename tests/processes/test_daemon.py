"""Real processes. Each start costs seconds, so one daemon goes through several things."""

import asyncio
import os
import sys
from pathlib import Path

import pytest

from bench.chaos.relays import WHOLE
from bench.process import ROOT, is_alive
from bench.rig import GROUPS, report
from tests.team import LIGHT

pytestmark = [pytest.mark.skipif(sys.platform != "linux", reason="needs /proc"), pytest.mark.timeout(300)]


def lighten(rig):
    for model in rig.settings["models"].values():
        model.update(LIGHT)


def hold_next_call(rig):
    """Asks, and returns the topic and the future that Brain's model call waits for."""
    held = []

    def script(call):
        if held:
            return report(call.model)
        held.append(asyncio.get_running_loop().create_future())
        return held[0]

    rig.model.script = script
    topic = rig.ask()
    rig.wait(lambda: held)
    return topic, held[0]


def findings(rig, topic):
    rig.wait(lambda: WHOLE.is_over(topic.lines))
    return list(WHOLE.judge(topic.lines))


@pytest.mark.parametrize("start", ["fork", "spawn"])
def test_up_relays_through_a_killed_worker_redis_and_router_and_stops_cleanly(rig, start):
    rig.secrets["PASSTO_START"] = start  # they are its variables
    if start == "spawn":  # each child imports all again
        lighten(rig)
    up = rig.up()
    assert findings(rig, rig.ask()) == []

    topic, _ = hold_next_call(rig)
    rig.config.write_text("A child that comes back runs on the last good config.")
    up.parts()["brain"].kill()
    assert findings(rig, topic) == []

    topic, answer = hold_next_call(rig)
    up.parts()["redis"].kill()
    answer.get_loop().call_soon_threadsafe(answer.set_result, report("brain"))
    assert findings(rig, topic) == []

    up.parts()["router"].kill()
    assert findings(rig, rig.ask()) == []
    assert up.events("router.standing_by") == []  # it has not waited for the lease of the dead one

    parts = up.parts()
    assert parts.keys() == {"up", "redis", "router", "brain", "builder"}
    assert ("passto.spawning" in " ".join(parts["brain"].cmdline())) == (start == "spawn")
    assert up.stop() == 0
    assert [ended["name"] for ended in up.events("process.ended")] == ["brain", "redis", "router"]
    assert up.events("process.killed") == []
    assert not any(is_alive(part.pid) for part in parts.values())


def test_the_procfile_relays_under_honcho_and_a_policy_edit_applies_live(rig, monkeypatch):
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    lighten(rig)
    rig.settings["agents"]["router"] |= {"group_policy": "allowlist", "groups": [GROUPS[0]]}
    command = [sys.executable, "-m", "honcho", "-d", str(rig.folder), "-f", str(ROOT / "Procfile"), "start"]
    honcho = rig.start("honcho", command)
    rig.wait(lambda: rig.telegram.bots["router"].polls or not honcho.parts(), timeout=200)
    assert honcho.parts(), honcho.log.read_text()
    refused = rig.ask(chat=GROUPS[1])
    assert findings(rig, rig.ask(chat=GROUPS[0])) == []

    rig.settings["agents"]["router"]["groups"].append(GROUPS[1])
    rig.save_config()
    rig.wait(lambda: len(honcho.events("config.reloaded")) >= 3)
    assert findings(rig, rig.ask(chat=GROUPS[1])) == []
    assert refused.posts == []

    parts = honcho.parts()
    honcho.stop()
    rig.wait(lambda: not any(is_alive(part.pid) for part in parts.values()))
