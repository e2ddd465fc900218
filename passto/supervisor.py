"""Starts named children, brings back the ones that end, and stops them in order."""

import ctypes
import os
import select
import signal
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import NoReturn

import structlog

from passto import logs
from passto.signals import STOP_SIGNALS, exit_on_stop_signal, on_stop_signal
from passto.spawning import spawn

GIVE_UP = os.EX_CONFIG
"""The exit status of a child that no restart can help. It ends all the others."""

AGAIN, AGAIN_SIGNAL = -1, signal.SIGUSR1
"""What `run` returns once that signal has stopped the children, for the caller to start new ones."""

PR_SET_PDEATHSIG = 1

log = structlog.get_logger()


def spawns_here() -> bool:
    """Whether each child is a new interpreter. Apple's frameworks can crash one that was only forked."""
    return (os.environ.get("PASSTO_START") or ("spawn" if sys.platform == "darwin" else "fork")) != "fork"


@dataclass(frozen=True)
class Child:
    name: str
    run: Callable[[], object]
    """It is pickled where children are spawned."""
    hear: Callable[[str], None] | None = None
    """Gets each line of the child's output, which otherwise goes where ours does."""
    is_ready: Callable[[], bool] = lambda: True


@dataclass(frozen=True)
class Timing:
    first_delay: float = 0.25
    longest_delay: float = 30.0
    healthy_run: float = 30.0
    grace: float = 5.0
    """How long a child may take to stop, and the foundation to get ready."""
    tick: float = 1.0

    def delay(self, last_delay: float, ran_for: float) -> float:
        if ran_for >= self.healthy_run:
            return self.first_delay
        return min(max(2 * last_delay, self.first_delay), self.longest_delay)


@dataclass
class _Slot:
    """A child and its current process, if it has one."""

    child: Child
    pid: int | None = None
    started: float = 0.0
    delay: float = 0.0
    due: float = 0.0
    leaving: bool = False
    output: int | None = None
    unheard: bytes = b""

    def send(self, number: signal.Signals) -> None:
        if self.pid:
            os.kill(self.pid, number)


@dataclass
class Supervisor:
    """Run it in the main thread of a process that has no other, since it forks and takes the signals."""

    children: Sequence[Child]
    foundation: Child | None = None
    """What the others stand on. It starts first and stops last."""
    tick: Callable[[], object] = lambda: None
    """Called before `children` start or restart, and at least every `timing.tick` seconds."""
    timing: Timing = Timing()
    spawns: bool = field(default_factory=spawns_here)
    _slots: list[_Slot] = field(default_factory=list, init=False)
    _status: int | None = field(default=None, init=False)
    _hurried: bool = field(default=False, init=False)

    def run(self) -> int:
        """Returns 0 after a stop signal, 1 if a child gave up, or AGAIN."""
        self._alarm, self._bell = os.pipe()
        os.set_blocking(self._bell, False)
        signal.set_wakeup_fd(self._bell, warn_on_full_buffer=False)
        signal.signal(signal.SIGCHLD, lambda *_: None)
        signal.signal(AGAIN_SIGNAL, self._on_again)
        on_stop_signal(self._on_signal)
        lower = [_Slot(self.foundation)] if self.foundation else []
        upper = [_Slot(child) for child in self.children]
        self._slots = lower + upper
        try:
            self._lay(lower)
            while self._status is None:
                self.tick()
                self._start_due(self._slots)
                self._wait(self.timing.tick)
        finally:
            self._stop(upper)
            self._stop(lower)
            exit_on_stop_signal()
            signal.set_wakeup_fd(-1)
            os.close(self._alarm)
            os.close(self._bell)
        return self._status

    def _on_signal(self, number: int) -> None:
        # Only Ctrl-C hurries: make and timeout can deliver one SIGTERM twice.
        self._hurried |= self._status in (0, 1) and number == signal.SIGINT
        self._status = max(self._status or 0, 0)

    def _on_again(self, *_: object) -> None:
        self._status = AGAIN if self._status is None else self._status

    def _lay(self, slots: list[_Slot]) -> None:
        end = time.monotonic() + self.timing.grace
        while self._status is None and time.monotonic() < end:
            self._start_due(slots)
            if all(slot.child.is_ready() for slot in slots):
                return
            self._wait(0.01)

    def _stop(self, slots: list[_Slot]) -> None:
        for slot in slots:
            slot.leaving = True
            slot.send(signal.SIGTERM)
            slot.send(signal.SIGCONT)
        end = time.monotonic() + self.timing.grace
        while _running(slots) and not self._hurried and (left := end - time.monotonic()) > 0:
            self._wait(left)
        for slot in _running(slots):
            log.warning("process.killed", name=slot.child.name)
            slot.send(signal.SIGKILL)
        while _running(slots):
            self._wait(self.timing.tick)

    def _wait(self, longest: float) -> None:
        """Sleeps until a signal, some output or a due time, and deals with what happened."""
        now = time.monotonic()
        dues = [slot.due - now for slot in self._slots if slot.due > now]
        outputs = [slot.output for slot in self._slots if slot.output is not None]
        readable, _, _ = select.select([self._alarm, *outputs], [], [], min([longest, *dues]))
        if self._alarm in readable:
            os.read(self._alarm, 4096)
        for slot in self._slots:
            _listen(slot)
            self._reap(slot)

    def _start_due(self, slots: list[_Slot]) -> None:
        for slot in slots:
            if not slot.pid and slot.due <= time.monotonic():
                self._start(slot)

    def _start(self, slot: _Slot) -> None:
        slot.started = time.monotonic()
        try:
            slot.pid, slot.output = self._launch(slot.child)
        except OSError as error:
            self._retry(slot, f"could not start: {error.strerror}")
        else:
            log.info("process.started", name=slot.child.name, pid=slot.pid)

    def _reap(self, slot: _Slot) -> None:
        if not slot.pid:
            return
        pid, status = os.waitpid(slot.pid, os.WNOHANG)
        if not pid:
            return
        slot.pid = None
        # What the child started goes with it.
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(pid, signal.SIGKILL)
        _listen(slot, last=True)
        code = os.waitstatus_to_exitcode(status)
        if slot.leaving:
            log.info("process.stopped", name=slot.child.name)
        elif code == GIVE_UP:
            log.error("process.gave_up", name=slot.child.name)
            self._status = 1
        else:
            self._retry(slot, f"exit status {code}" if code >= 0 else f"signal {-code}")

    def _retry(self, slot: _Slot, cause: str) -> None:
        now = time.monotonic()
        slot.delay = self.timing.delay(slot.delay, now - slot.started)
        slot.due = now + slot.delay
        log.error("process.ended", name=slot.child.name, cause=cause, restart_in=slot.delay)

    def _launch(self, child: Child) -> tuple[int, int | None]:
        live = partial(_live, child.name, child.run, os.getpid())
        ours, theirs = os.pipe() if child.hear else (None, None)
        _flush()
        # Held back until the child has its own handlers, or it would take a stop for ours.
        signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
        try:
            if self.spawns:
                pid = spawn(partial(_live_afresh, logs.level(), live), theirs)
            elif not (pid := os.fork()):
                live(partial(self._part_ways, theirs))
        finally:
            signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)
            if theirs is not None:
                os.close(theirs)
        if ours is not None:
            os.set_blocking(ours, False)
        return pid, ours

    def _part_ways(self, output: int | None) -> None:
        """Leaves a forked child as a spawned one begins."""
        # A group of its own: Ctrl-C reaches only the supervisor, which chooses the order.
        os.setpgid(0, 0)
        signal.set_wakeup_fd(-1)
        os.close(self._alarm)
        os.close(self._bell)
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        exit_on_stop_signal()
        signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)
        if output is not None:
            os.dup2(output, 1)


def _live_afresh(log_level: str, live: Callable[[Callable[[], None]], NoReturn]) -> NoReturn:
    live(partial(logs.setup, log_level))


def _live(name: str, run: Callable[[], object], parent: int, prepare: Callable[[], None]) -> NoReturn:
    status = 1
    try:
        logs.name_process(name)
        _die_with(parent)
        signal.signal(signal.SIGTTOU, signal.SIG_IGN)
        prepare()
        run()
        status = 0
    except SystemExit as leave:
        status = leave.code if isinstance(leave.code, int) else int(leave.code is not None)
    except BaseException:
        log.exception("process.crashed")
    finally:
        _flush()
        os._exit(status)


def _running(slots: list[_Slot]) -> list[_Slot]:
    return [slot for slot in slots if slot.pid]


def _die_with(parent: int) -> None:
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, ctypes.c_ulong(signal.SIGKILL))
    if os.getppid() != parent:
        os._exit(1)


def _listen(slot: _Slot, last: bool = False) -> None:
    if slot.output is None or slot.child.hear is None:
        return
    with suppress(BlockingIOError):
        while chunk := os.read(slot.output, 65536):
            slot.unheard += chunk
        last = True
    *lines, slot.unheard = (slot.unheard + b"\n" * last).split(b"\n")
    for line in filter(None, lines):
        slot.child.hear(line.decode(errors="replace"))
    if last:
        os.close(slot.output)
        slot.output = None


def _flush() -> None:
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError, ValueError):
            stream.flush()
