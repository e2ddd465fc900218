"""Runs what the deployment files would run, without systemd or a container."""

import json
import os
import re
import shlex
import shutil
import signal
import socket
import subprocess
import sys
import zipfile
from fnmatch import fnmatch
from string import Template

import pytest
import redis
import yaml

from passto.rehearsal.telegram import Telegram
from store.server import find_server
from tests.command.watch import Watched
from tests.servers import ROOT

UNIT = (ROOT / "deploy/passto.service").read_text()
DOCKERFILE = (ROOT / "Dockerfile").read_text()
SERVICES = yaml.safe_load((ROOT / "compose.yaml").read_text())["services"]
BOTS = ("router", "brain", "builder")


@pytest.fixture
def telegram(tmp_path):
    """The example config, in tmp_path/config, with every client pointed at loopback."""
    stand_in = Telegram()
    settings = yaml.safe_load((ROOT / "config/passto.example.yaml").read_text())
    settings["telegram"] = {"api_root": stand_in.url}
    settings["models"]["main"] |= {"base_url": "http://127.0.0.1:9", "api_key": "some-key"}
    for name in BOTS:
        settings["agents"][name]["token"] = stand_in.add_bot(name).token
    (tmp_path / "config").mkdir()
    (tmp_path / "config/passto.yaml").write_text(yaml.safe_dump(settings))
    yield stand_in
    stand_in.close()


@pytest.fixture
def start(tmp_path, telegram):
    started = []

    def start(*arguments):
        started.append(Watched(tmp_path / f"{len(started)}.log", "-m", "passto", *arguments))
        return started[-1]

    yield start
    for watched in started:
        watched.process.terminate()
        watched.status()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def unit_command(home):
    line = re.search("^ExecStart=/opt/passto/bin/passto (.*)", UNIT, re.MULTILINE)[1]
    return shlex.split(line.replace("/var/lib/passto", shlex.quote(str(home))))


def image_command(home):
    entry, command = (
        json.loads(re.search(f"\n{word} (.*)", DOCKERFILE)[1]) for word in ("ENTRYPOINT", "CMD")
    )
    assert entry == ["passto"]
    return command


@pytest.mark.parametrize("command", [unit_command, image_command])
def test_one_command_runs_the_team_and_stops_cleanly(tmp_path, start, command):
    up = start(*command(tmp_path))
    for name in BOTS:
        up.expect("process.started", name=name)
    assert (tmp_path / "data").is_dir()

    up.process.send_signal(signal.SIGTERM)
    assert (up.status(), up.survivors()) == (0, [])


def test_systemd_accepts_the_unit(tmp_path):
    if not shutil.which("systemd-analyze"):
        pytest.skip("needs systemd-analyze")
    unit = tmp_path / "passto.service"
    unit.write_text(UNIT.replace("/opt/passto/bin/passto", sys.executable))
    verified = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True)
    assert verified.returncode == 0
    assert "passto.service" not in verified.stderr


def test_the_compose_services_find_each_other(tmp_path, start):
    port, http = free_port(), free_port()
    filled = Template(re.sub(r":\?[^}]*", "", json.dumps(SERVICES))).substitute(
        REDIS_PASSWORD="some-password", PASSTO_USER="1000"
    )
    services = json.loads(filled.replace("valkey:6379", f"127.0.0.1:{port}"))
    url = services["router"]["environment"]["REDIS_URL"]
    (tmp_path / "config/.env").write_text(f"REDIS_URL={url}\n")
    added = re.search("```yaml\n(.*?)```", (ROOT / "docs/deployment.md").read_text(), re.DOTALL)[1]
    with (tmp_path / "config/passto.yaml").open("a") as config:
        config.write(added.replace("8480", str(http)))
    server = [find_server(), *services["valkey"]["command"][1:], "--bind", "127.0.0.1", "--port", str(port)]
    with subprocess.Popen(server, cwd=tmp_path, stdout=subprocess.DEVNULL, env={}) as valkey:
        try:
            bots = [start(*services[name]["command"]) for name in BOTS]
            for name, bot in zip(BOTS, bots, strict=True):
                bot.expect("worker.ready", agent=name)
            with redis.Redis.from_url(url, decode_responses=True) as client:
                assert client.config_get("appendonly", "appendfsync") == {
                    "appendonly": "yes",
                    "appendfsync": "always",
                }
            with (
                redis.Redis("127.0.0.1", port, retry=None) as client,
                pytest.raises(redis.AuthenticationError),
            ):
                client.ping()
        finally:
            valkey.terminate()


@pytest.mark.parametrize(("answer", "status"), [("200 OK", 0), ("503 Stalled", 1)])
def test_the_health_check_follows_healthz(answer, status):
    with socket.create_server(("127.0.0.1", 0)) as server:
        script = SERVICES["router"]["healthcheck"]["test"][-1].replace("8480", str(server.getsockname()[1]))
        with subprocess.Popen([sys.executable, "-c", script]) as check, server.accept()[0] as connection:
            assert connection.recv(1000).startswith(b"GET /healthz ")
            connection.sendall(f"HTTP/1.1 {answer}\r\n\r\n".encode())
    assert check.returncode == status


def test_the_image_gets_every_shipped_file_and_none_of_a_teams_own(tmp_path):
    wheels = pytest.importorskip("hatchling.builders.wheel", reason="run `make dev`")
    rules = [line for line in (ROOT / ".dockerignore").read_text().splitlines() if line and line[0] != "#"]
    assert rules[0] == "*"
    context = tmp_path / "context"
    for path in (path for rule in rules if rule[0] == "!" for path in ROOT.glob(rule[1:])):
        copy = context / path.relative_to(ROOT)
        copy.parent.mkdir(parents=True, exist_ok=True)
        (shutil.copytree if path.is_dir() else shutil.copy)(path, copy)

    [wheel] = wheels.WheelBuilder(str(context)).build(directory=str(tmp_path), versions=["standard"])

    listed = subprocess.run(["git", "ls-files"], cwd=ROOT, capture_output=True, text=True).stdout.split()
    if not listed:
        pytest.skip("needs a git checkout")
    with zipfile.ZipFile(wheel) as archive:
        packed = {name for name in archive.namelist() if ".dist-info" not in name}
    packages = {
        name.split("/")[0] for name in listed if re.fullmatch(r"(?!tests|bench)\w+/__init__.py", name)
    }
    assert {name for name in listed if name.split("/")[0] in packages} <= packed, "add them to .dockerignore"
    own = ("config/passto.yaml", "config/.env", "config/instructions/brain.md", ".env", "data/redis")
    admitted = [rule[1:] + tail for rule in rules if rule[0] == "!" for tail in ("", "/*")]
    assert not [name for name in own for rule in admitted if fnmatch(name, rule)]


def test_the_shell_completes_commands():
    asked = {"_PASSTO_COMPLETE": "bash_complete", "COMP_WORDS": "passto imp", "COMP_CWORD": "1"}
    command = [sys.executable, "-m", "passto"]
    answer = subprocess.run(command, cwd=ROOT, env=os.environ | asked, capture_output=True, text=True)
    assert answer.stdout == "plain,import-openclaw\n"
