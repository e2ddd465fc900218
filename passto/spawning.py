"""Calls a function in a new interpreter, for systems on which a forked process cannot go on safely.

The new process imports this before it reads what it is sent, and its parent waits. So it imports little.
"""

import io
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any

from passto.lasting import lasting
from passto.signals import STOP_SIGNALS, exit_on_stop_signal

_LOCK = type(threading.Lock())


def spawn(run: Callable[[], object], output: int | None) -> int:
    """Returns the new process's id. `run` may hold secrets, so it goes through a pipe."""
    parcel = io.BytesIO()
    packer = _Packer(parcel)
    packer.dump(run)
    theirs, ours = os.pipe()
    with suppress(BrokenPipeError), os.fdopen(ours, "wb") as pipe:  # if it is dead, it is reaped as any other
        try:
            pid = _start(theirs, packer.descriptors, output)
        finally:
            os.close(theirs)
        pipe.write(parcel.getvalue())
    return pid


def main() -> None:
    exit_on_stop_signal()
    signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)
    with os.fdopen(int(sys.argv[1]), "rb") as pipe:
        parcel = pipe.read()
    with lasting():
        run = pickle.loads(parcel)
    run()


def _start(pipe: int, shared: list[int], output: int | None) -> int:
    command = [sys.executable, "-P", "-c", f"import {__name__}; {__name__}.main()", str(pipe)]
    actions = [] if output is None else [(os.POSIX_SPAWN_DUP2, output, 1)]
    for descriptor in (pipe, *shared):
        os.set_inheritable(descriptor, True)
    try:
        return os.posix_spawn(command[0], command, os.environ, file_actions=actions, setpgroup=0)
    finally:
        for descriptor in shared:
            os.set_inheritable(descriptor, False)


class _Packer(pickle.Pickler):
    """As after a fork, a pipe stays the same pipe, and a lock is the child's own."""

    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        self.descriptors: list[int] = []

    def reducer_override(self, value: object) -> Any:
        if isinstance(value, Connection):
            self.descriptors.append(value.fileno())
            return Connection, (value.fileno(), value.readable, value.writable)
        return (_new_lock, ()) if isinstance(value, _LOCK) else NotImplemented


def _new_lock() -> object:
    return threading.Lock()
