import os
import pty
import re
import select
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import httpx
import pytest
from aiohttp import web

from bench.process import environment, is_alive
from passto.rehearsal.loopback import Loopback
from tests.command.watch import until

pytestmark = pytest.mark.timeout(600)

PATIENCE = 300
RELAY = ["[Brain] ACK", "[Brain] DONE", "[Router]", "[Builder] ACK", "[Builder] DONE", "[Router]"]
needs_proc = pytest.mark.skipif(sys.platform != "linux", reason="finds processes in /proc")


@pytest.fixture
def demo(tmp_path):
    """Starts the command. Afterwards its temporary folder must be gone."""
    scratch, started = tmp_path / "tmp", []
    scratch.mkdir()

    def start(*arguments, terminal=None, **variables):
        started.append(
            subprocess.Popen(
                [sys.executable, "-m", "passto", "demo", *arguments],
                cwd=tmp_path,
                env=environment(TMPDIR=str(scratch), LC_ALL="C.UTF-8", COLUMNS="100", **variables),
                stdin=terminal or subprocess.DEVNULL,
                stdout=terminal or subprocess.PIPE,
                stderr=terminal or subprocess.STDOUT,
                encoding="utf-8",
            )
        )
        return started[-1]

    yield start
    for process in started:
        with process:
            process.terminate()
    assert list(scratch.iterdir()) == []


def cards(shown):
    return re.findall(r"│ (\[\w+\](?: ACK| DONE)?)", shown)


def descendants(pid):
    children = [int(child) for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]
    return children + [further for child in children for further in descendants(child)]


def test_the_sample_plays_whatever_the_users_own_config_and_proxy(demo, tmp_path):
    strays = []

    async def proxy(request):
        strays.append(request.path)
        return web.Response(status=502)

    (tmp_path / "passto.yaml").write_text("not: [a config")
    with Loopback(proxy) as server:
        process = demo(
            PASSTO_CONFIG=str(tmp_path / "passto.yaml"),
            REDIS_URL=f"unix://{tmp_path}/absent.sock",
            **dict.fromkeys(("http_proxy", "all_proxy"), server.url),
            **dict.fromkeys(("no_proxy", "NO_PROXY"), ""),
        )
        shown = process.communicate()[0]
    assert (process.returncode, cards(shown), strays) == (0, RELAY, [])
    assert "The model is scripted" in shown
    assert "Day 14: publish the post" in shown
    assert "not an answer to what you wrote" not in shown


def test_a_user_rehearses_their_team_on_an_endpoint_at_a_terminal(demo, tmp_path):
    asked = []

    async def endpoint(request):
        if request.path == "/v1/models":
            return web.json_response({"data": [{"id": "tiny-${HOME}"}]})
        if request.path == "/v1/chat/completions":
            body = await request.json()
            has_all = all(words in str(body) for words in ("Think small.", "Closed on Sundays."))
            asked.append((body["model"], request.headers["Authorization"], has_all))
        return web.json_response({"error": {"message": "not loaded"}}, status=404)

    (tmp_path / ".env").write_text('export OPENAI_API_KEY="key-of-the-endpoint"\r\n', "utf-16")
    (tmp_path / "notes.txt").write_text("Closed on Sundays.")
    (tmp_path / "team.yaml").write_text("agents: {boss: {role: router}, brain: {instructions: Think small.}}")
    ours, theirs = pty.openpty()
    screen = bytearray()

    def on_screen(text):
        while select.select([ours], [], [], 0)[0]:
            screen.extend(os.read(ours, 65536))
        return text.encode() in screen

    def has_left():
        """A terminal drops a Ctrl-D that comes while the prompt is being drawn again."""
        on_screen("")
        os.write(ours, b"\x04")
        with suppress(subprocess.TimeoutExpired):
            process.wait(1)
        return process.returncode is not None

    with Loopback(endpoint) as server:
        arguments = ["--config", "team.yaml", "--model", server.url, "--attach", "notes.txt"]
        process = demo(*arguments, "--say", "@boss_bot plan", terminal=theirs, TERM="xterm", NO_COLOR="1")
        until(lambda: on_screen("›"), PATIENCE)
        os.write(ours, b"#99\r")
        until(lambda: on_screen("There is no message #99"), PATIENCE)
        until(has_left, PATIENCE)
    os.close(ours)
    os.close(theirs)
    assert process.returncode == 0
    assert set(asked) == {("tiny-${HOME}", "Bearer key-of-the-endpoint", True)}
    assert b"[Boss]" in screen
    assert b"not loaded" in screen
    assert b"scripted" not in screen


def test_a_mistake_in_a_first_seat_is_shown_once_until_it_is_mended(demo, tmp_path, page):
    (tmp_path / "team.yaml").write_text("agents: {router: {}, brain: {}}")
    process = demo("--web", "--config", "team.yaml")
    page.context.set_default_timeout(PATIENCE * 1000)
    page.goto(next(line for line in process.stdout if line.startswith("http://127.0.0.1:")).strip())
    page.get_by_text("Your turn").wait_for()

    def save(text):
        (tmp_path / "passto-seats").mkdir(exist_ok=True)
        (draft := tmp_path / "draft").write_text(text)
        draft.replace(tmp_path / "passto-seats" / "cfo.yaml")

    told = "passto-seats/cfo.yaml:1: remitt is not a setting. Did you mean remit?"
    save("remitt: You answer for cash.")
    page.get_by_text(told).wait_for()
    assert any(told in line for line in process.stdout)
    save("remit: You answer for cash.")
    page.get_by_text(told).wait_for(state="detached")
    assert "in order again" in next(process.stdout)


@pytest.mark.parametrize(
    ("arguments", "fix"),
    [
        ("--model claude-sonnet-5-6", "needs ANTHROPIC_API_KEY"),
        ("--model gpt", "--model takes a Claude"),
        ("--attach notes.txt", "needs --say"),
        ("--real-models", "models of --config"),
        ("--scene heering", "use one of launch"),
    ],
)
def test_an_option_that_cannot_be_used_is_told_its_fix(demo, arguments, fix):
    process = demo(*arguments.split())
    assert fix in process.communicate()[0].splitlines()[-1]
    assert process.returncode == 2


@needs_proc
@pytest.mark.parametrize(("victim", "status"), [("demo", 0), ("daemon", 1)])
def test_the_page_is_served_at_once_and_an_early_end_leaves_no_process(demo, victim, status):
    process = demo("--web")
    link = next(line for line in process.stdout if line.startswith("http://127.0.0.1:")).strip()
    assert "Suggested messages" in httpx.get(link, trust_env=False, timeout=PATIENCE).text

    def all_five():
        with suppress(OSError):
            return len(found := descendants(process.pid)) == 5 and found

    daemon, *children = until(all_five, PATIENCE)
    os.kill(process.pid if victim == "demo" else daemon, signal.SIGTERM)
    shown = process.stdout.read()
    assert process.wait() == status
    assert ("Its log ends" in shown) is (victim == "daemon")
    assert not any(map(is_alive, [daemon, *children]))
