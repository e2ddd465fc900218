import json
import os
import pty
import subprocess
import sys
from contextlib import suppress

import pytest

from bench.process import environment

TOKEN = "123456789:AA" + "x" * 33
PASSWORD = 'pass"wörd\\42'
PRELUDE = f"""
import logging, threading, warnings
import structlog
from passto import logs

TOKEN, PASSWORD = {TOKEN!r}, {PASSWORD!r}
logs.name_process("brain")
logs.scrub_with(lambda text: text.replace(PASSWORD, "***"))
log = structlog.get_logger()

def fail():
    body = "a member's" + " words"
    raise ValueError(f"refused {{TOKEN}} {{PASSWORD}}")
"""


def run(code, level, stderr):
    program = f"{PRELUDE}\nlogs.setup({level!r})\n{code}"
    return subprocess.run([sys.executable, "-c", program], env=environment(), stderr=stderr, text=True)


def logged(code, level="debug"):
    return [json.loads(line) for line in run(code, level, subprocess.PIPE).stderr.splitlines()]


def test_an_event_is_one_json_line_with_the_name_of_its_process():
    [event] = logged("log.debug('hidden'); log.info('post.sent', task='T1', tries=2)", "info")
    assert event.pop("timestamp").endswith("Z")
    assert event == {"level": "info", "process": "brain", "event": "post.sent", "task": "T1", "tries": 2}


@pytest.mark.parametrize(
    "code",
    [
        "log.info('call.failed', at={'urls': [f'refused {TOKEN}']}, error=ValueError(PASSWORD))",
        "logging.getLogger('httpx').warning('refused %s %s', TOKEN, PASSWORD)",
        "warnings.warn(f'refused {TOKEN} {PASSWORD}')",
        "fail()",
        "threading.Thread(target=fail).start()",
        "type('Doomed', (), {'__del__': lambda self: fail()})()",
        "try: fail()\nexcept ValueError: logging.getLogger('rq').exception('job failed')",
    ],
)
def test_every_way_into_the_log_is_scrubbed(code):
    [event] = logged(code)
    assert event["process"] == "brain"
    assert "refused" in str(event)
    assert not any(secret in str(event) for secret in ("x" * 33, "wörd", "a member's words"))


def test_libraries_stay_at_warning_even_when_they_lower_their_own_level():
    code = """
for name in "httpx httpcore anthropic openai telegram aiogram rq.worker stamina".split():
    logging.getLogger(name).setLevel(logging.DEBUG)
    logging.getLogger(name).info("a body")
logging.getLogger("rq.worker").warning("in trouble")
"""
    assert [(event["library"], event["said"]) for event in logged(code)] == [("rq.worker", "in trouble")]


def test_a_terminal_gets_readable_lines_and_tracebacks_without_locals():
    screen, terminal = pty.openpty()
    run("log.info('post.sent', task='T1'); fail()", "info", terminal)
    os.close(terminal)
    shown = b""
    with suppress(OSError):  # how Linux says that the other end has closed
        while chunk := os.read(screen, 65536):
            shown += chunk
    os.close(screen)
    shown = shown.decode()
    assert "brain      post.sent" in shown
    assert "ValueError: refused" in shown
    assert not any(hidden in shown for hidden in ('"event"', TOKEN, "wörd", "a member's words"))


def test_a_log_that_cannot_be_written_stops_no_work(tmp_path):
    closed, pipe = os.pipe()
    os.close(closed)
    run(f"log.info('lost'); open({str(tmp_path / 'went on')!r}, 'w').close()", "info", pipe)
    os.close(pipe)
    assert (tmp_path / "went on").exists()
