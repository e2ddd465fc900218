"""Loading what stays for the life of a process."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def lasting() -> Iterator[None]:
    """Keeps the collector away from all that is made inside, then and later.

    It would take a quarter of the imports' time and find next to nothing. And it writes to each object that
    it visits, which after a fork copies a shared page.
    """
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.set_threshold(20_000)  # one event makes thousands of objects, and nearly all go by themselves
        gc.enable()


@contextmanager
def without(package: str) -> Iterator[None]:
    """Inside, a library that would load the package merely because it is installed does not find it."""
    is_hidden = sys.modules.setdefault(package, None) is None  # type: ignore[arg-type]
    try:
        yield
    finally:
        if is_hidden:
            del sys.modules[package]
