"""Reminders and scheduled relays, due a few seconds on, so that faults fall between setting and running."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from bench.chaos.findings import Finding, Kind, Workload
from bench.chaos.relays import WHOLE
from bench.transcript import Line
from passto.rehearsal.models_api import Call, Reply

_REMINDER = re.compile(r"\[\w+\] S\d+ · Reminder for ")


@dataclass(frozen=True)
class Reminder:
    request: str = "/remind@router_bot --in 5s call the supplier"
    button: int | None = None

    def answer(self, call: Call) -> Reply:
        raise RuntimeError("a reminder asked a model")

    def is_over(self, lines: Sequence[Line]) -> bool:
        return any(_REMINDER.match(line.text) for line in lines)

    def judge(self, lines: Sequence[Line], minutes: str = "") -> Iterator[Finding]:
        firsts = [line.text.partition("\n")[0] for line in lines if _REMINDER.match(line.text)]
        marked = sum(first.endswith("(resent)") for first in firsts)
        if not firsts:
            yield Finding(Kind.LOST, "the reminder never came")
        yield from [Finding(Kind.DUPLICATE, "the reminder")] * (len(firsts) - marked - 1)
        yield from [Finding(Kind.RESENT, "the reminder")] * marked


SCHEDULES: list[Workload] = [
    Reminder(),
    replace(WHOLE, request="/schedule@router_bot --in 5s write the launch plan"),
]
