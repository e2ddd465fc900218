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
from contextlib import ExitStack
from fnmatch import fnmatch
from string import Template

import pytest
import redis
import yaml

from passto.rehearsal.telegram import Telegram
from store.server import find_server
from tests.command.watch import Watched, until
from tests.needs import go_without, need_program
from tests.servers import ROOT
from tests.team import LIGHT

UNIT = (ROOT / "deploy/passto.service").read_text()
DOCKERFILE = (ROOT / "Dockerfile").read_text()
SERVICES = yaml.safe_load((ROOT / "compose.yaml").read_text())["services"]
BOTS = ("router", "brain", "builder")
OPERATOR = 41


@pytest.fixture
def telegram(tmp_path):
    """The example config, in tmp_path/config, with every client pointed at loopback."""
    stand_in = Telegram()
    settings = yaml.safe_load((ROOT / "config/passto.example.yaml").read_text())
    settings |= {"telegram": {"api_root": stand_in.url}, "operators": [OPERATOR]}
    settings["agents"]["builder"]["concurrency"] = 4
    settings["models"]["main"] |= {"base_url": "http://127.0.0.1:9", "api_key": "some-key"} | LIGHT
    for name in BOTS:
        settings["agents"][name]["token"] = stand_in.add_bot(name).token
    (tmp_path / "config").mkdir()
    (tmp_path / "config/passto.yaml").write_text(yaml.safe_dump(settings))
    yield stand_in
    stand_in.close()


@pytest.fixture
def start(tmp_path, telegram):
    started = []

    def start(*arguments, program="passto"):
        started.append(Watched(tmp_path / f"{len(started)}.log", "-m", program, *arguments))
        return started[-1]

    yield start
    for watched in started:
        watched.process.terminate()
        watched.status()


@pytest.fixture
def reserve_port():
    """A server can listen on it, but it is given to nobody who asks for any free port."""
    with ExitStack() as held:

        def reserve():
            holder = held.enter_context(socket.socket())
            holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            holder.bind(("", 0))
            return holder.getsockname()[1]

        yield reserve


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
    up = start(*command(tmp_path), program="tests.command.hollow")
    for name in BOTS:
        up.expect("running", process=name)
    assert (tmp_path / "data").is_dir()

    up.process.send_signal(signal.SIGTERM)
    assert (up.status(), up.survivors()) == (0, [])


def test_systemd_accepts_the_unit(tmp_path):
    analyze = need_program("systemd-analyze")
    unit = tmp_path / "passto.service"
    unit.write_text(UNIT.replace("/opt/passto/bin/passto", "/bin/sh"))  # it only has to exist
    verified = subprocess.run([analyze, "verify", unit], capture_output=True, text=True)
    assert verified.returncode == 0, verified.stderr
    assert "passto.service" not in verified.stderr


@pytest.fixture
def services(tmp_path, telegram, reserve_port):
    """Those of compose.yaml, moved to loopback, with Valkey running and the config that the docs ask for."""
    port, http = str(reserve_port()), str(reserve_port())
    filled = Template(re.sub(r":\?[^}]*", "", json.dumps(SERVICES))).substitute(
        REDIS_PASSWORD="some-password", PASSTO_USER="1000"
    )
    services = json.loads(filled.replace("8480", http).replace("valkey:6379", f"127.0.0.1:{port}"))
    (tmp_path / "config/.env").write_text(f"REDIS_URL={services['router']['environment']['REDIS_URL']}\n")
    added = re.search("```yaml\n(.*?)```", (ROOT / "docs/deployment.md").read_text(), re.DOTALL)[1]
    with (tmp_path / "config/passto.yaml").open("a") as config:
        config.write(added.replace("8480", http))
    server = [find_server(), *services["valkey"]["command"][1:], "--bind", "127.0.0.1", "--port", port]
    with subprocess.Popen(server, cwd=tmp_path, stdout=subprocess.DEVNULL, env={}) as valkey:
        yield services
        valkey.terminate()


@pytest.mark.timeout(300)
def test_the_compose_services_find_each_other_and_leave_a_restart_to_compose(
    tmp_path, telegram, services, start
):
    bots = [start(*services[name]["command"]) for name in BOTS]
    for name, bot in zip(BOTS, bots, strict=True):
        bot.expect("worker.ready", agent=name)
    health_check = [sys.executable, "-c", services["router"]["healthcheck"]["test"][-1]]
    until(lambda: subprocess.run(health_check).returncode == 0)

    url = services["router"]["environment"]["REDIS_URL"]
    with redis.Redis.from_url(url, decode_responses=True) as client:
        durable = {"appendonly": "yes", "appendfsync": "always"}
        assert client.config_get(*durable) == durable
    with (
        redis.Redis.from_url(url.replace(":some-password@", "")) as client,
        pytest.raises(redis.AuthenticationError),
    ):
        client.ping()

    telegram.say("/start", OPERATOR, user=OPERATOR)
    until(lambda: telegram.posts(OPERATOR))
    config = tmp_path / "config/passto.yaml"
    config.write_text(config.read_text().replace("concurrency: 4", "concurrency: 2"))
    [proposal] = until(lambda: telegram.posts(OPERATOR)[1:])
    assert "Restart passto router, passto worker builder with your supervisor" in proposal.text
    assert not proposal.buttons

    for bot in bots:
        bot.process.terminate()
    assert [bot.status() for bot in bots] == [0, 0, 0]


def test_the_health_check_fails_on_a_503():
    with socket.create_server(("127.0.0.1", 0)) as server:
        script = SERVICES["router"]["healthcheck"]["test"][-1].replace("8480", str(server.getsockname()[1]))
        with subprocess.Popen([sys.executable, "-c", script]) as check, server.accept()[0] as connection:
            assert connection.recv(1000).startswith(b"GET /healthz ")
            connection.sendall(b"HTTP/1.1 503 Stalled\r\n\r\n")
    assert check.returncode == 1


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

    tracked = subprocess.run([need_program("git"), "ls-files"], cwd=ROOT, capture_output=True, text=True)
    if not (listed := tracked.stdout.splitlines()):
        go_without("needs a git checkout")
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
