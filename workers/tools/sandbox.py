"""One command in bubblewrap. Everything here blocks.

The workspace is a tmpfs of a fixed size, which is how the cap on disk holds. It has no path on this
machine: the launcher hands out an open folder, which outlasts the sandbox.
"""

import os
import random
import resource
import select
import signal
import socket
import subprocess
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from config import shipped
from config.runtime.settings import Sandbox
from protocol.tools import HOME
from workers.tools.context import ToolError
from workers.tools.probe import is_machine_root, namespaces
from workers.tools.programs import environment

MOST_OUTPUT = 4_000_000

_GLANCE = 0.05  # seconds between looks at the caps
_START_SECONDS = 60
_SPARE_USERS = (0x7000_0000, 0x7FFD_FFFF)  # ids that no distribution gives out
# Not all of /usr: people keep a config and its .env in /usr/local and /usr/src.
_SYSTEM = (
    *(f"{top}/{name}" for top in ("", "/usr") for name in ("bin", "sbin", "lib", "lib32", "lib64")),
    *("/usr/include", "/usr/libexec", "/usr/share", "/etc/alternatives", "/etc/ld.so.cache"),
)


class Ending(NamedTuple):
    output: str
    exit: int | None
    stopped: str = ""  # the cap that stopped it

    @property
    def line(self) -> str:
        return f"[Stopped: {self.stopped}.]" if self.stopped else f"[Exit code {self.exit}.]"


class Box:
    """A sandbox whose command waits for `run`, so that `folder` can be filled first."""

    def __init__(self, process: subprocess.Popen[bytes], line: socket.socket, caps: Sandbox) -> None:
        assert process.stdout
        self._process, self._line, self._caps, self._output = process, line, caps, process.stdout.fileno()
        line.settimeout(_START_SECONDS)
        _, handles, _, _ = socket.recv_fds(line, 1, 3, socket.MSG_CMSG_CLOEXEC)
        if not handles:
            said = process.stdout.read().decode(errors="replace").strip()
            raise ToolError(f"The sandbox did not start, so nothing ran: {said[-500:]}")
        self.folder, self._proc, self.written = handles  # in a repository, only what differs is written

    def run(self, cancelled: threading.Event) -> Ending:
        """Returns once the command and all its children are gone."""
        self._line.send(b".")
        output = bytearray()
        stopped = self._watch(output, cancelled)
        _kill(self._process)
        while any(pid != "1" for pid in self._pids()):
            time.sleep(0.005)
        return Ending(output.decode(errors="replace"), None if stopped else self._process.returncode, stopped)

    def close(self) -> None:
        for handle in (self.folder, self._proc, self.written):
            os.close(handle)

    def _watch(self, output: bytearray, cancelled: threading.Event) -> str:
        end = time.monotonic() + self._caps.timeout
        poll = select.poll()
        poll.register(self._output, select.POLLIN)
        while not cancelled.is_set():
            if poll.poll(_GLANCE * 1000):
                # Bubblewrap itself holds the pipe open until the command ends.
                if not (chunk := os.read(self._output, 2**16)):
                    self._process.wait()
                    return ""
                output += chunk
            if len(output) > MOST_OUTPUT:
                return f"it printed more than {MOST_OUTPUT // 10**6} MB"
            if time.monotonic() > end:
                return f"it ran for more than {self._caps.timeout:g} seconds"
            if sum(map(self._resident, self._pids())) > self._caps.memory:
                return f"it took more than {self._caps.memory // 10**6} MB of memory"
        return "it was cancelled"

    def _pids(self) -> list[str]:
        return [name for name in os.listdir(self._proc) if name.isdigit()]  # noqa: PTH208

    def _resident(self, pid: str) -> int:
        try:
            with os.fdopen(os.open(f"{pid}/statm", os.O_RDONLY, dir_fd=self._proc)) as statm:
                return int(statm.read().split()[1]) * resource.getpagesize()
        except (FileNotFoundError, ProcessLookupError):
            return 0


@contextmanager
def started(
    bwrap: Path, caps: Sandbox, command: str, mounts: Iterable[str] = (), user: int = 0
) -> Iterator[Box]:
    user = user or spare_user()
    launcher = (files("workers.tools") / "launcher.py").read_text()
    installed = environment(caps)
    with ExitStack() as stack:
        ours, theirs = map(stack.enter_context, socket.socketpair())
        with theirs, (shipped.ROOT / "tools/matplotlibrc").open() as style:
            numbers = (theirs.fileno(), user, caps.memory, caps.processes, caps.disk)
            process = subprocess.Popen(
                [
                    *(str(bwrap), *namespaces(), "--die-with-parent", "--hostname", "sandbox"),
                    *mounts,
                    *_mounts(caps, installed.prefix, style.fileno()),
                    *(str(installed.program), "-I", "-S", "-c", launcher, *map(str, numbers), command),
                ],
                env=_variables(installed.prefix),
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                pass_fds=(theirs.fileno(), style.fileno()),
                start_new_session=True,  # no terminal to type into, and one group to kill
                umask=0o022,
            )
        stack.enter_context(process)
        stack.callback(_kill, process)
        box = Box(process, ours, caps)
        stack.callback(box.close)
        yield box


def spare_user(seed: str | None = None) -> int:
    """Under root, a command has a user of its own, since the kernel counts processes by user."""
    return random.Random(seed).randint(*_SPARE_USERS) if is_machine_root() else 0


def _kill(process: subprocess.Popen[bytes]) -> None:
    """The group holds the sandbox's first process, whose end is the end of every other."""
    if process.returncode is None:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def _mounts(caps: Sandbox, prefix: Path, style: int) -> Iterator[str]:
    for path in _SYSTEM:
        yield from ("--perms", "0755", "--dir", str(Path(path).parent), "--ro-bind-try", path, path)
    yield from ("--proc", "/proc", "--dev", "/dev", "--dir", "/mnt")
    for folder in (HOME, "/tmp", "/dev/shm"):
        yield from ("--perms", "1777", "--size", str(caps.disk), "--tmpfs", folder)
    # At its own path, which conda wrote into its scripts.
    yield from ("--dir", str(prefix), "--ro-bind", str(prefix), str(prefix))
    yield from ("--dir", "/opt/fonts", "--ro-bind", str(prefix / "fonts"), "/opt/fonts")
    yield from ("--perms", "0644", "--file", str(style), "/opt/matplotlibrc")
    yield from ("--remount-ro", "/dev", "--remount-ro", "/", "--chdir", HOME)


def _variables(prefix: Path) -> dict[str, str]:
    return {
        "PATH": f"{prefix}/bin:/usr/bin:/bin",
        "HOME": "/tmp",
        "USER": "agent",
        "LANG": "C.UTF-8",
        "PYTHONUNBUFFERED": "1",  # so that a command which is stopped has shown how far it came
        "OPENBLAS_NUM_THREADS": "1",  # else a thread and its memory for each core
        "OMP_NUM_THREADS": "1",
        "RAYON_NUM_THREADS": "2",  # typst's
        "XDG_DATA_HOME": "/opt",  # matplotlib and ffmpeg look for fonts under it
        "TYPST_FONT_PATHS": "/opt/fonts",
        "MATPLOTLIBRC": "/opt/matplotlibrc",
    }
