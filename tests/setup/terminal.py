"""`passto init` in a process of its own, with a terminal or without."""

import os
import pty
import re
import select
import subprocess
import sys

import psutil

from tests.command.watch import until
from tests.servers import ROOT

# A terminal must be the process's own for hidden input and Ctrl-C to work.
ON_TERMINAL = """
import os, signal
os.login_tty(0)
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job inherits it ignored
from passto.cli import main
main()
"""


class Init:
    def __init__(self, *flags, terminal):
        self.output, self._seen = "", 0
        self._screen, far = pty.openpty() if terminal else os.pipe()
        self._process = subprocess.Popen(
            [sys.executable, *(["-c", ON_TERMINAL] if terminal else ["-m", "passto"]), "init", *flags],
            stdin=far if terminal else subprocess.DEVNULL,
            stdout=far,
            stderr=far,
            env=os.environ | {"PYTHONPATH": str(ROOT), "TERM": "dumb"},
        )
        os.close(far)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._process.kill()
        self._process.wait()
        os.close(self._screen)

    def expect(self, pattern):
        while not (found := re.compile(pattern).search(self.output, self._seen)):
            assert self._read(), f"It ended without {pattern}:\n{self.output}"
        self._seen = found.end()
        return found

    def answer(self, question, text=""):
        self.expect(rf"{question}[^\n]*: $")
        os.write(self._screen, f"{text}\n".encode())

    def interrupt(self):
        # Python does not see a signal that comes between showing a prompt and starting to read.
        until(lambda: psutil.Process(self._process.pid).status() == psutil.STATUS_SLEEPING)
        os.write(self._screen, b"\x03")

    def status(self):
        while self._read():
            pass
        return self._process.wait()

    def _read(self):
        assert select.select([self._screen], [], [], 60)[0], f"It waits after:\n{self.output}"
        try:
            chunk = os.read(self._screen, 65536)
        except OSError:  # how Linux says that the other end has closed
            return False
        self.output += chunk.decode(errors="replace")
        return bool(chunk)
