import os
import pty
import re
import select
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from aiohttp import web

from passto.rehearsal.loopback import Loopback
from tests.command.watch import environment, is_alive, until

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


@pytest.mark.parametrize(
    ("text", "ending"), [("good morning", "That started nothing"), ("/help", "That started no task")]
)
def test_a_message_that_starts_no_task_ends_the_demo_and_says_so(demo, text, ending):
    process = demo("--say", text)
    assert ending in process.communicate()[0]
    assert process.returncode == 0


def test_an_endpoint_is_asked_for_its_model_and_its_failure_is_shown(demo, tmp_path):
    asked = []

    async def endpoint(request):
        if request.path == "/v1/models":
            return web.json_response({"data": [{"id": "tiny-${HOME}"}]})
        if request.path == "/v1/chat/completions":
            asked.append(((await request.json())["model"], request.headers["Authorization"]))
        return web.json_response({"error": {"message": "not loaded"}}, status=404)

    (tmp_path / ".env").write_text('export OPENAI_API_KEY="key-of-the-endpoint"\r\n', "utf-16")
    with Loopback(endpoint) as server:
        process = demo("--model", server.url, "--say", "@router_bot plan a launch")
        shown = process.communicate()[0]
    assert (process.returncode, cards(shown)) == (0, RELAY[:3])
    assert set(asked) == {("tiny-${HOME}", "Bearer key-of-the-endpoint")}
    assert "Status: failed" in shown
    assert "scripted" not in shown


@pytest.mark.parametrize(
    ("model", "fix"), [("claude-sonnet-5-6", "needs ANTHROPIC_API_KEY"), ("gpt", "--model takes a Claude")]
)
def test_a_model_that_cannot_be_used_gets_one_line(demo, model, fix):
    process = demo("--model", model)
    (line,) = process.communicate()[0].splitlines()
    assert (process.returncode, fix in line) == (2, True)


@needs_proc
@pytest.mark.parametrize(("victim", "status"), [("demo", 128 + signal.SIGTERM), ("daemon", 1)])
def test_an_early_end_leaves_no_process(demo, victim, status):
    process = demo()
    next(line for line in process.stdout if "Starting" in line)

    def all_five():
        with suppress(FileNotFoundError):
            return len(found := descendants(process.pid)) == 5 and found

    daemon, *children = until(all_five, 90)
    os.kill(process.pid if victim == "demo" else daemon, signal.SIGTERM)
    shown = process.stdout.read()
    assert process.wait() == status
    assert ("Its log ends" in shown) is (victim == "daemon")
    assert not any(map(is_alive, [daemon, *children]))


def test_a_user_answers_a_question_and_presses_a_button(demo):
    ours, theirs = pty.openpty()
    process = demo("--say", "@router_bot ask me for a review", terminal=theirs, TERM="xterm", NO_COLOR="1")
    screen = bytearray()

    def on_screen(text):
        while select.select([ours], [], [], 0)[0]:
            screen.extend(os.read(ours, 65536))
        return text.encode() in screen

    for awaited, typed in [
        ("›", "#3 it may slip\r"),
        ("press yes or no", "#10:1\r"),
        ("nothing, this is finished", "#10:2\r"),
        ("no longer active", "#10\r"),
        ("publish the post", "#99\r"),
        ("There is no message #99", "\x04"),
    ]:
        until(lambda awaited=awaited: on_screen(awaited), 90)
        os.write(ours, typed.encode())
    until(lambda: on_screen("") and process.poll() is not None)
    os.close(ours)
    os.close(theirs)
    assert process.returncode == 0
    assert b"not an answer to what you wrote" in screen
