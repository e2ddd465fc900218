"""What a measurement gives, and the table that shows it."""

import math
import os
import platform
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import psutil


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str
    at_most: float | None = None
    at_least: float | None = None

    @property
    def is_missed(self) -> bool:
        too_high = self.at_most is not None and self.value > self.at_most
        return too_high or (self.at_least is not None and self.value < self.at_least)

    def row(self) -> str:
        bounds = (("≤", self.at_most), ("≥", self.at_least))
        target = " ".join(f"{sign} {bound:g}" for sign, bound in bounds if bound is not None)
        verdict = target and ("MISSED" if self.is_missed else "met")
        value = f"{self.value:,.{2 if self.value < 10 else 1}f}"
        return f"{self.name:<56}{value:>9} {self.unit:<5}{target:<8}{verdict}".rstrip()


HEADING = f"{'':<56}{'Figure':>9} {'':<5}Target"


def percentile(values: Iterable[float], percent: int) -> float:
    """By nearest rank, so it is a value that was measured."""
    ordered = sorted(values)
    return ordered[math.ceil(len(ordered) * percent / 100) - 1]


def hardware() -> str:
    named = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return (
        f"{len(os.sched_getaffinity(0))} cores of {named[1] if named else platform.machine()}, "
        f"{psutil.virtual_memory().total / 2**30:.0f} GiB, Python {platform.python_version()}"
    )


def load() -> str:
    return "load average " + ", ".join(f"{average:.2f}" for average in os.getloadavg())
