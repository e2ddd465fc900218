"""Keeps a few requests under way, strikes faults among them, and counts what the groups saw."""

import asyncio
import re
import sched
import time
from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, cycle, islice
from random import Random

import click
import psutil

from bench.chaos.files import LargeFile, leftovers
from bench.chaos.findings import Finding, Kind, Workload, wrong_accounts
from bench.chaos.schedules import SCHEDULES
from bench.rig import MEMBER, OPERATOR, Rig
from bench.transcript import Topic
from passto.rehearsal import models_api, telegram

LOG_LEVEL = "debug"  # where a secret is likeliest to show
AT_ONCE = 12
PATIENCE = 120  # seconds without a post after which what is still open is lost
AFTERMATH = 20  # seconds without a post that end the run: longer than a lease or a post's back-off
BYSTANDER = 43
_SHOWN = 20


@dataclass(frozen=True)
class Snag:
    """Waits for a call to Telegram of this method, and spoils it."""

    name: str
    method: str
    error: Exception
    after_effect: bool = False


class Trial:
    def __init__(self, rig: Rig, workloads: Sequence[Workload], seed: int) -> None:
        self.rig, self.timers = rig, sched.scheduler()
        self.asked: list[tuple[Workload, Topic]] = []
        self.struck = Counter[str]()
        self.snags: list[Snag] = []
        self.bad_replies: deque[tuple[str, models_api.Reply]] = deque()
        self._workloads = cycle(workloads)
        self._delays = Random(f"{seed} delays")
        self._open: list[tuple[Workload, Topic]] = []
        self._spoilt: set[tuple[int, str]] = set()
        self._arguments: set[str] = set()
        self._alerts_read = self._changes_read = 0
        self._leftovers: list[Finding] = []
        self._pressed: set[telegram.Message] = set()
        rig.model.script, rig.telegram.before, rig.telegram.after = self._answer, self._before, self._after
        rig.telegram.say("/start", OPERATOR, user=OPERATOR)

    def run(self, count: int, faults: Sequence[tuple[int, Callable[[], object]]]) -> None:
        """Each fault strikes after the request of its number."""
        for number in range(count):
            if not self.wait(lambda: len(self._open) < AT_ONCE):
                break
            self.ask()
            for strike in (strike for after, strike in faults if after == number):
                self._note_arguments()
                strike()
        if self.wait(lambda: not self._open and self.timers.empty()):
            self.wait(lambda: False, patience=AFTERMATH)
            if "redis_url" not in self.rig.settings:  # only the embedded server is looked into
                self._leftovers = list(leftovers(self.rig))
        self._note_arguments()

    def ask(self, chat: int | None = None) -> Topic:
        workload, number = next(self._workloads), len(self.asked)
        file = workload.file if isinstance(workload, LargeFile) else None
        # One member may send only a few commands a minute.
        user = BYSTANDER + 1 + number if workload in SCHEDULES else MEMBER
        self.asked.append((workload, self.rig.ask(f"{workload.request} for case {number}", chat, file, user)))
        self._open.append(self.asked[-1])
        return self.asked[-1][1]

    def wait(self, condition: Callable[[], object], patience: float = PATIENCE) -> bool:
        """Gives up once the bots have been silent for that long."""
        changes, quiet_since = -1, 0.0
        while True:
            self.rig.transcript.catch_up()
            self.timers.run(blocking=False)
            self._retry_parked()
            self._press_buttons()
            self._open = [(work, topic) for work, topic in self._open if not work.is_over(topic.lines)]
            if condition():
                return True
            if changes != len(self.rig.telegram.changes):
                changes, quiet_since = len(self.rig.telegram.changes), time.monotonic()
            elif time.monotonic() - quiet_since > patience:
                return False
            time.sleep(0.02)

    def findings(self) -> Iterator[Finding]:
        strays = dict(self.rig.transcript.lines)
        files = {
            (post.chat, post.topic): post.file.content for post in self.rig.telegram.posts() if post.file
        }
        for number, (workload, topic) in enumerate(self.asked):
            del strays[place := (topic.request.chat, topic.request.topic)]
            minutes = files.get(place, b"").decode(errors="replace")
            for kind, detail in (*workload.judge(topic.lines, minutes), *wrong_accounts(topic.lines)):
                yield Finding(kind, f"case {number} ({', '.join(_tasks_in(topic)) or 'no task'}): {detail}")
        yield from wrong_accounts(strays.pop((OPERATOR, None), []))
        for lines in strays.values():
            yield from (Finding(Kind.RULE, f"outside its topic: {line.text[:40]!r}") for line in lines)
        for call in self.rig.telegram.flooded:
            yield Finding(Kind.RULE, f"{call.bot} went beyond the pace in {call.params['chat_id']}")
        for haystack, content in self._haystacks():
            for name, secret in self.rig.secrets.items():
                if secret.rpartition(":")[2].encode() in content:  # a token starts with its bot's public id
                    yield Finding(Kind.SECRET, f"{name} is in {haystack}")

    def verdict(self) -> bool:
        """Prints the counts, and returns whether they pass."""
        findings = [*self.findings(), *self._leftovers]
        counts, failures = Counter(kind for kind, _ in findings), [f for f in findings if f.kind.fails]
        click.echo(f"{len(self.asked)} requests under {self.struck.total()} faults")
        for name, times in sorted(self.struck.items()):
            click.echo(f"  {name:<38}{times:>5}")
        click.echo()
        for kind in Kind:
            click.echo(f"{kind:<40}{counts[kind]:>5}{'  must be 0' * kind.fails}")
        for kind, detail in failures[:_SHOWN]:
            click.echo(f"{kind}: {detail}")
        return not failures

    def _haystacks(self) -> Iterator[tuple[str, bytes]]:
        yield "a process's arguments", "\n".join(self._arguments).encode()
        for post in self.rig.telegram.posts():
            yield repr(post), "\n".join(post.versions).encode() + (post.file.content if post.file else b"")
        # Redis's append-only file is plain text, and holds what was deleted since as well.
        for path in (*self.rig.folder.glob("*.log"), *(self.rig.folder / "data").rglob("*")):
            if path.is_file():
                yield str(path.relative_to(self.rig.folder)), path.read_bytes()

    def _note_arguments(self) -> None:
        for process in self.rig.processes:
            for part in process.parts().values():
                with suppress(psutil.NoSuchProcess):
                    self._arguments.update(part.cmdline())

    def _retry_parked(self) -> None:
        """As the operator's notice advises."""
        for alert in self.rig.transcript.lines[OPERATOR, None][self._alerts_read :]:
            self._alerts_read += 1
            if parked := re.search(r"(T\d+) in chat (\S+) is parked", alert.text):
                own = (topic for _, topic in self.asked if parked[1] in _tasks_in(topic))
                # A reminder's task has shown its id nowhere.
                nearby = (topic for _, topic in self._open if topic.request.chat == int(parked[2]))
                for topic in islice(chain(own, nearby), 1):
                    chat, place = topic.request.chat, topic.request.topic
                    self.rig.telegram.say(f"/retry@router_bot {parked[1]}", chat, user=OPERATOR, topic=place)

    def _press_buttons(self) -> None:
        """Only the second press may count: a bystander's comes before it, and a change of mind after it."""
        stand_in = self.rig.telegram
        for card in stand_in.changes[self._changes_read :]:
            self._changes_read += 1
            if card.last_buttons and card not in self._pressed:
                self._pressed.add(card)
                for work, topic in self._open:
                    is_its = (topic.request.chat, topic.request.topic) == (card.chat, card.topic)
                    if is_its and work.button is not None:
                        other = (work.button + 1) % len(card.last_buttons)
                        for index, user in (other, BYSTANDER), (work.button, MEMBER), (other, MEMBER):
                            stand_in.press(card, index, user)

    async def _answer(self, call: models_api.Call) -> models_api.Reply:
        await asyncio.sleep(self._delays.uniform(0.05, 0.4))  # so that kills land in mid-call
        number = int(re.findall(r"for case (\d+)", call.prompt)[0])
        # A turn is spoilt once at most, so that PassTo has no reason to give it up.
        if self.bad_replies and (number, call.model) not in self._spoilt:
            self._spoilt.add((number, call.model))
            name, reply = self.bad_replies.popleft()
            self.struck[name] += 1
            return reply
        return self.asked[number][0].answer(call)

    def _before(self, call: telegram.Call) -> None:
        self._spoil(call, after_effect=False)

    async def _after(self, call: telegram.Call) -> None:
        self._spoil(call, after_effect=True)
        await asyncio.sleep(self._delays.uniform(0, 0.05))  # so that kills land in mid-send

    def _spoil(self, call: telegram.Call, after_effect: bool) -> None:
        for snag in self.snags:
            if (snag.method, snag.after_effect) == (call.method, after_effect):
                self.snags.remove(snag)
                self.struck[snag.name] += 1
                raise snag.error


def _tasks_in(topic: Topic) -> list[str]:
    return list(dict.fromkeys(re.findall(r"\bT\d+", " ".join(post.text for post in topic.posts))))
