import stat
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
import redis
from structlog.testing import capture_logs

from bench.process import is_alive
from store import binaries, server
from store.binaries import Program
from store.errors import StoreError
from tests.command.watch import until
from tests.servers import ROOT, RedisServer


@pytest.mark.parametrize("folder", ["data", "my data %20#?é", "deep " * 40])
def test_writes_outlast_a_kill(tmp_path, folder):
    with RedisServer(tmp_path / folder) as running, redis.Redis.from_url(running.url) as client:
        client.set("plan", "kept")
        running.kill()
        assert not server.is_listening(running.data_dir)
        running.start()
        assert server.is_listening(running.data_dir)
        assert client.get("plan") == b"kept"


def test_the_server_is_private_and_durable(tmp_path):
    with RedisServer(tmp_path) as running, redis.Redis.from_url(running.url) as client:
        settings = client.config_get("*")
        wanted = {"port": "0", "appendonly": "yes", "appendfsync": "always", "save": ""}
        assert wanted.items() <= settings.items()
        home = tmp_path / "redis"
        for path in (Path(settings["unixsocket"]), home, *home.rglob("*")):
            assert stat.S_IMODE(path.stat().st_mode) & 0o077 == 0, path


def test_every_way_to_name_a_folder_gives_one_url(tmp_path, monkeypatch):
    data_dir = tmp_path / ("long" * 30)
    data_dir.mkdir()
    (tmp_path / "link").symlink_to(data_dir)
    url = server.socket_url(data_dir)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    assert server.socket_url(Path("link")) == url
    assert server.socket_url(data_dir / "other") != url


def test_a_second_server_is_refused_and_the_first_goes_on(tmp_path, monkeypatch):
    monkeypatch.setattr(server, "HANDOVER_SECONDS", 0.1)
    with RedisServer(tmp_path) as first:
        with pytest.raises(StoreError, match="already running"):
            server.check_vacant(tmp_path)
        assert first.answers()


def test_a_server_that_was_just_killed_is_waited_for(tmp_path):
    with RedisServer(tmp_path) as running:
        predecessor = running.process
        predecessor.kill()
        server.check_vacant(tmp_path)
        assert predecessor.wait(5) < 0


def test_a_file_in_place_of_the_data_folder_is_named(tmp_path):
    (tmp_path / "data").touch()
    with pytest.raises(StoreError, match=r"Cannot use .*data.*Set data_dir"):
        server.check_vacant(tmp_path / "data")


def reported(data_dir):
    with capture_logs() as events:
        for line in (data_dir / "redis.log").read_text().splitlines():
            server.report(data_dir, line)
    return [event for event in events if event["log_level"] != "debug"]


def test_a_normal_start_reports_nothing(tmp_path):
    with RedisServer(tmp_path):
        assert reported(tmp_path) == []


def test_damaged_data_is_reported_with_a_command_that_repairs_it(tmp_path):
    with RedisServer(tmp_path / "my data") as running, redis.Redis.from_url(running.url) as client:
        client.set("plan", "kept")
        running.kill()
        with max(running.data_dir.rglob("*.aof"), key=lambda path: "incr" in path.name).open("ab") as aof:
            aof.write(b"damage\r\n" * 3)
        with pytest.raises(RuntimeError):
            running.start()
        [fix] = {event["fix"] for event in reported(running.data_dir) if event["event"] == "redis.failed"}
        subprocess.run(fix.split("run: ")[1], shell=True, input=b"y\n", check=True)
        running.start()
        assert client.get("plan") == b"kept"


def test_on_a_full_disk_the_spare_file_is_given_up_and_then_the_server_waits(tmp_path, monkeypatch, capsys):
    spare, started, free = tmp_path / "redis/spare", [], [10**9]
    server.check_vacant(tmp_path)
    monkeypatch.setattr(server, "serve", lambda _: started.append(free[0]))
    monkeypatch.setattr(server.shutil, "disk_usage", lambda _: SimpleNamespace(free=free[0]))
    monkeypatch.setattr(server.time, "sleep", lambda _: free.insert(0, 2 * 10**6))
    server.serve_when_there_is_space(tmp_path)
    assert spare.exists()

    free[0] = 0
    server.serve_when_there_is_space(tmp_path)
    assert not spare.exists()
    assert started == [10**9, 2 * 10**6]
    assert "No space left" in capsys.readouterr().out


def test_a_full_disk_is_reported_with_its_fix(tmp_path):
    with capture_logs() as events:
        server.report(tmp_path, "7:M 25 Dec 2026 12:00:00.000 # Error writing to the AOF file: No space left")
    assert events[0]["said"] == "Error writing to the AOF file: No space left"
    assert events[0]["fix"].startswith("Free some space")


TOOL = Program({"new-tool": (7, 2), "old-tool": (6, 2)}, "tool", ">=9", fix="Install it by hand.")


@pytest.fixture
def machine(tmp_path, monkeypatch):
    """An empty PATH and cache, and a stand-in for rattler that installs once `go` exists."""
    (tmp_path / "bin").mkdir()
    (tmp_path / "rattler.py").write_text(RATTLER)
    for name, folder in {"PATH": "bin", "XDG_CACHE_HOME": "cache", "HOME": "", "PYTHONPATH": ""}.items():
        monkeypatch.setenv(name, str(tmp_path / folder))
    return tmp_path


RATTLER = """
import asyncio, os, pathlib, types
here = pathlib.Path(__file__).parent
Gateway = dict
VirtualPackage = types.SimpleNamespace(detect=list)

async def solve(*_, **__):
    if (here / "offline").exists():
        raise RuntimeError("no route\\nto the channel")

async def install(_, prefix, **__):
    (prefix / "bin").mkdir(parents=True)
    (prefix / "bin/new-tool").write_text("half")
    with (here / "installs").open("a") as installs:
        print(os.getpid(), file=installs)
    while not (here / "go").exists():
        await asyncio.sleep(0.01)
    (prefix / "bin/new-tool").write_text("whole")
"""


def put_on_path(machine, name, answer):
    path = machine / "bin" / name
    path.write_text(f"#!/bin/sh\necho '{answer}'\n")
    path.chmod(0o755)
    return path


def start_finding():
    code = f"from store.binaries import *; assert find({TOOL!r}).read_text() == 'whole'"
    return subprocess.Popen([sys.executable, "-c", code], cwd=ROOT)


def installer_pid(machine):
    installs = machine / "installs"
    return int(until(lambda: installs.exists() and installs.read_text()))


def test_a_program_on_path_is_taken_only_if_new_enough(machine):
    put_on_path(machine, "new-tool", "Tool server v=7.1.9 sha=00000000:0")
    fit = put_on_path(machine, "old-tool", "Tool server v=6.10.0 sha=00000000:0")
    assert binaries.find(TOOL) == fit

    put_on_path(machine, "old-tool", "no version here")
    (machine / "go").touch()
    assert binaries.find(TOOL).read_text() == "whole"
    assert "rattler" not in sys.modules


def test_processes_that_install_at_once_install_once(machine):
    finders = [start_finding() for _ in range(3)]
    pid = installer_pid(machine)
    (machine / "go").touch()
    assert [finder.wait() for finder in finders] == [0, 0, 0]
    assert (machine / "installs").read_text() == f"{pid}\n"


def test_an_install_that_was_killed_midway_ends_and_is_done_again(machine):
    finder = start_finding()
    installer = installer_pid(machine)
    finder.kill()
    finder.wait()
    until(lambda: not is_alive(installer))
    (machine / "go").touch()
    assert binaries.find(TOOL).read_text() == "whole"


def test_a_failed_install_gives_the_cause_and_the_fix(machine):
    (machine / "offline").touch()
    with pytest.raises(StoreError) as refusal:
        binaries.find(TOOL)
    assert str(refusal.value) == "Could not install tool: no route to the channel. Install it by hand."
