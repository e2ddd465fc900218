"""Relays that lean on the gate and the allowance, and their judge."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bench.chaos.findings import Finding, Kind
from bench.rig import KEY, REQUEST, report
from bench.transcript import Line
from passto.rehearsal.models_api import Call, Json

_CARD = re.compile(r"\[(?P<agent>\w+)\] (?P<card>ACK|DONE) · (?P<task>T\d+)")
_SUMMARY = re.compile(
    r"\[\w+\] (?P<task>T\d+) · (?P<agent>\w+) (is done|is waiting|could not finish|stopped)"
)


class Step(NamedTuple):
    agent: str
    card: str

    def __str__(self) -> str:
        return f"{self.agent}'s {self.card}"


@dataclass(frozen=True)
class Relay:
    turns: tuple[str, ...]  # the agents that the rules let work
    changes: Mapping[str, Json] = field(default_factory=dict)  # to an agent's plain report
    request: str = REQUEST
    button: int | None = None

    def answer(self, call: Call) -> Json:
        return report(call.model) | self.changes.get(call.model, {})

    def is_over(self, lines: Sequence[Line]) -> bool:
        return Step(self.turns[-1], "summary") in _steps(lines)

    def judge(self, lines: Sequence[Line], minutes: str = "") -> Iterator[Finding]:
        seen = _steps(lines)
        due = [Step(agent, card) for agent in self.turns for card in ("ACK", "DONE", "summary")]
        retries = sum(line.text.startswith("/retry") for line in lines if not line.bot)

        if len(tasks := {found["task"] for line in lines if (found := _match(line))}) > 1:
            yield Finding(Kind.DUPLICATE, f"one request made {' and '.join(sorted(tasks))}")
        for step, copies in seen.items():
            if step not in due:
                yield Finding(Kind.RULE, f"{step} got past the gate or the allowance")
            if step.card == "summary" and "is done" not in copies[0].text:
                yield Finding(Kind.LOST, f"{step.agent} gave up, though no fault lasted")
            yield from _repeats(step, copies, retries)
        if [step for step in seen if step in due] != [step for step in due if step in seen]:
            yield Finding(Kind.RULE, f"out of order: {', '.join(map(str, seen))}")
        if self.is_over(lines):
            yield from (_absence(step, seen) for step in due if step not in seen)
        else:
            yield Finding(Kind.LOST, f"no last summary after: {', '.join(map(str, seen)) or 'the request'}")


WHOLE = Relay(("brain", "builder"))
CLOSED_GATE = Relay(("brain",), {"brain": {"ready_for_build": False, "pass_to": "builder"}})
SPENT_ALLOWANCE = Relay(("brain", "builder"), {"builder": {"pass_to": "brain"}})
ECHOED_KEY = Relay(("brain", "builder"), {"brain": {"evidence": [f"The request came with {KEY}"]}})
RELAYS = [*[WHOLE] * 5, CLOSED_GATE, SPENT_ALLOWANCE, ECHOED_KEY]


def _match(line: Line) -> re.Match[str] | None:
    return (_CARD.match(line.text) or _SUMMARY.match(line.text)) if line.bot else None


def _steps(lines: Sequence[Line]) -> dict[Step, list[Line]]:
    """In the order in which each first showed."""
    steps = defaultdict(list)
    for line in lines:
        if found := _match(line):
            steps[Step(found["agent"].lower(), found.groupdict().get("card", "summary"))].append(line)
    return dict(steps)


def _repeats(step: Step, copies: list[Line], retries: int) -> Iterator[Finding]:
    posts = [line for line in copies if not line.is_edit]
    marked = sum(line.text.partition("\n")[0].endswith("(resent)") for line in posts)
    yield from [Finding(Kind.DUPLICATE, str(step))] * (len(posts) - marked - 1)
    yield from [Finding(Kind.RESENT, str(step))] * marked
    if marked > {"ACK": 0, "DONE": 1, "summary": 1 + 2 * retries}[step.card]:
        yield Finding(Kind.RULE, f"{step} was resent too often")
    if step.card == "DONE" and copies[0].is_edit:  # a later edit is a stamp
        yield Finding(Kind.EDITED, str(step))


def _absence(step: Step, seen: dict[Step, list[Line]]) -> Finding:
    if step.card == "ACK":
        return Finding(Kind.NO_ACK, str(step))
    if any("DONE could not be posted" in line.text for line in seen.get(Step(step.agent, "summary"), [])):
        return Finding(Kind.NO_DONE, str(step))
    return Finding(Kind.RULE, f"{step} is missing")
