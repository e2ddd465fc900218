"""Children for a supervisor, in a module so that a spawned one can import them."""

import os
import pathlib
import signal
import subprocess
import sys
import time

import structlog

from passto import logs
from passto.supervisor import GIVE_UP, Child, Supervisor, Timing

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
    os.write(1, b"one\ntw")
    os.write(1, b"o\nlast \xff words")
    pathlib.Path("laid").touch()
    calm()


def main(start, grace, *names):
    logs.setup("info")
    foundation = Child("base", base, lambda line: log.info("heard", line=line), pathlib.Path("laid").exists)
    timing = Timing(first_delay=0.01, grace=float(grace))
    children = [Child(name, globals()[name]) for name in names]
    sys.exit(Supervisor(children, foundation, timing=timing, spawns=start == "spawn").run())
