"""The signals that ask a process to stop."""

import os
import signal
from collections.abc import Callable

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


def on_stop_signal(handler: Callable[[int], None]) -> None:
    for number in STOP_SIGNALS:
        under_nohup = number == signal.SIGHUP and signal.getsignal(number) == signal.SIG_IGN
        if not under_nohup:
            signal.signal(number, lambda number, _: handler(number))


def exit_on_stop_signal() -> None:
    """For start-up, when there is nothing to put away. An exception could be swallowed by an import."""
    on_stop_signal(lambda _: os._exit(0))
