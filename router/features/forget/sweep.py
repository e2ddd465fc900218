"""One slice of a pass through a group's data, which finds a phrase and may remove it."""

import re
import time
from typing import Any

import structlog
from pydantic import ValidationError

from config.runtime.industries import industries
from protocol.card import File
from protocol.citation import Layer
from protocol.core.journal import Blocked, Entry, Opening
from protocol.core.steps import Audience, Errand, Step, Think
from protocol.foreign import one_line
from protocol.ledger.decisions import Decision
from protocol.memory.erasing import Matches, Pass, Sifted, Sweep, Where
from protocol.memory.redaction import Redaction
from protocol.memory.rules import Rule
from protocol.orders import Edit, Sift
from protocol.record import Record
from protocol.task import SPOILED, Task
from router.context import Context
from router.delegating import delegate
from store.catalogue import Search
from store.forgetting import Held, emptied
from store.inbox import Woken

log = structlog.get_logger()

SLICE = 0.025  # seconds after which the engine's other work gets its turn
_TASKS = 20  # that are fetched at once


class Sweeper:
    def __init__(self, cx: Context, own: Task, sweep: Sweep) -> None:
        self._cx, self._own, self._removes, self._pass = cx, own, sweep.removes, sweep.progress
        agents = [name for agent in cx.team.agents for name in agent.names]
        self._store, self._redaction = cx.store.forgetting, Redaction(sweep.words, agents)
        self._words = sweep.words
        self._fetched: list[Task] = []

    def slice(self) -> Pass | None:
        """None while a worker goes through a task's files, which is a slice of its own."""
        if self._pass.files:
            return self._files()
        end = time.monotonic() + SLICE
        while True:
            if self._pass.keys:
                self._page()
            elif self._pass.scan is not None:
                self._list_keys(self._pass.scan)
            else:
                self._next_task()
            if self._pass.is_over or self._pass.files or time.monotonic() >= end:
                return self._pass.but(at=self._cx.now)

    def _update(self, **changes: object) -> None:
        self._pass = self._pass.but(**changes)

    def _count(self, place: Where, name: str = "") -> None:
        found = self._pass.found
        self._update(found=found | {place: found.get(place, Matches()).counting(name)})

    # The group's keys

    def _list_keys(self, cursor: int) -> None:
        keys, scan = self._store.keys(self._own.chat, cursor)
        if scan is None:
            keys += self._store.elsewhere(self._own.chat, self._cx.config.operators)
        self._update(keys=tuple(keys), scan=scan)

    def _page(self) -> None:
        keys = self._pass.keys
        page, within = self._store.page(keys[0], self._pass.within)
        for held in page:
            if held.form is Rule:
                self._rule(held)
            elif held.form is Decision:
                self._decision(held)
            elif held.form is File:
                self._version(held)
            elif held.form:
                self._replace(held, self._redaction.record(held.raw, held.form))
            elif self._redaction.finds(text := held.raw.decode(errors="replace")) and (
                held.where is not Where.OTHER or self._is_ours(text)
            ):
                self._replace(held, b"")
        seen = sum(held.raw.startswith(b"{") for held in page)
        self._update(keys=keys if within else keys[1:], within=within, seen=self._pass.seen + seen)

    def _replace(self, held: Held, raw: bytes) -> None:
        if raw != held.raw:
            has_an_id = held.where in (Where.MINUTES, Where.SCHEDULES)
            self._count(held.where, held.task or (held.field if has_an_id else ""))
            if self._removes:
                self._store.replace(self._cx.tx, held, raw)
                if held.where is Where.MINUTES:
                    self._outdate(held.task or held.field)

    def _outdate(self, task: str) -> None:
        self._cx.store.tasks.concordance.outdate(self._cx.tx, self._own.chat, task)

    def _rule(self, held: Held) -> None:
        rule, finds = Rule.model_validate_json(held.raw), self._redaction.finds
        is_for_it = rule.home.layer is not Layer.PROJECT and self._is_named_by_it(rule.home.of)
        was_learned_in_it = self._is_named_by_it(rule.industry)
        if is_for_it or finds(rule.text):
            name = f"{rule.id} ({rule.home.of})" if is_for_it else rule.id
            self._count(Where.RULES, f"{name} {one_line(rule.text, 100)}")
            if self._removes:
                self._cx.store.memory.remove(self._cx.tx, self._own.chat, rule.id)
        elif was_learned_in_it or finds(rule.decided_by) or any(map(finds, rule.cues)):
            self._count(Where.OTHER, rule.id)
            if self._removes:
                cues = tuple(cue for cue in rule.cues if not finds(cue))
                rule = rule.but(cues=cues, decided_by=self._redaction.text(rule.decided_by))
                if was_learned_in_it:
                    rule = rule.but(industry=self._redaction.text(rule.industry))
                self._cx.store.memory.save(self._cx.tx, self._own.chat, rule)

    def _is_named_by_it(self, name: str) -> bool:
        """Of an industry or a seat. The config's own names are nobody's words."""
        is_ours = name in industries() or name in self._cx.config.library.seats
        return not is_ours and self._redaction.finds(name)

    def _decision(self, held: Held) -> None:
        if (raw := self._redaction.record(held.raw, Decision)) != held.raw:
            self._count(
                Where.LEDGER, f"{held.field} {one_line(Decision.model_validate_json(held.raw).question, 100)}"
            )
            if self._removes:
                self._cx.store.ledger.save(self._cx.tx, self._own.chat, Decision.model_validate_json(raw))

    def _version(self, held: Held) -> None:
        file = File.model_validate_json(held.raw)
        clean = file.but(name=self._redaction.text(file.name), content=self._redaction.file(file.content))
        if clean != file:
            self._replace(held, clean.model_dump_json().encode())

    def _is_ours(self, notice: str) -> bool:
        """Some lists serve all groups. An item is this group's if it names the chat or one of its tasks."""
        chat, tasks = self._own.chat, map(self._cx.store.tasks.get, re.findall(r'"task":"(T\d+)"', notice))
        names_the_chat = any(re.search(rf"(?<![\d-]){id_}(?!\d)", notice) for id_ in chat.ids)
        return names_the_chat or any(task and task.chat.key == chat.key for task in tasks)

    # Tasks

    def _next_task(self) -> None:
        if not self._fetched:
            search = Search(group=self._own.chat.key)
            self._fetched, before = self._cx.store.tasks.search(search, _TASKS, self._pass.before)
            if not self._fetched:
                self._update(before=before, is_over=before is None)
                return
        task = self._fetched.pop(0)
        self._update(before=int(task.id[1:]))
        # Another /forget that runs empties its own record. Two that waited for each other would never end.
        if task.id != self._own.id and not (task.procedure == "forget" and task.is_at_work):
            self._task(task)

    def _task(self, task: Task) -> None:
        redaction, journal = self._redaction, self._store.journal(task.id)
        packed = _packed(self._cx, task, journal) if any(map(redaction.may_be_in, journal)) else {}
        changed = {
            n: new
            for n, raw in enumerate(journal)
            if (new := redaction.record(raw, Entry, packed.get(n))) != raw
        }
        record = task.model_dump_json().encode()
        clean = redaction.record(record, Task)
        files = tuple(self._cx.store.holdings.digests(task.id))
        self._update(files=files, spoiled=tuple(redaction.spoiled & set(files)), seen=self._pass.seen + 1)
        if not changed and clean == record:
            return
        self._count(Where.TASKS, task.id)
        if not self._may_change(task):
            return
        before = dict(enumerate(map(Entry.model_validate_json, journal[task.round :]), task.round))
        entries = {n: _entry(raw, journal[n]) for n, raw in changed.items()}
        after = {n: entries.get(n, entry) for n, entry in before.items()}
        task = Task.model_validate_json(clean)
        if not (
            task.ended or task.broken or task.version == SPOILED or _goes_on(self._cx, task, before, after)
        ):
            self._stop(task)
        self._store.rewrite_task(self._cx.tx, task, entries)
        self._cx.store.tasks.index(self._cx.tx, task)
        self._outdate(task.id)

    def _may_change(self, task: Task) -> bool:
        if self._removes and task.is_at_work and task.id not in self._pass.busy:
            self._update(busy=(*self._pass.busy, task.id))
        return self._removes and not task.is_at_work

    def _stop(self, task: Task) -> None:
        if task.status.is_open:
            self._update(stopped=(*self._pass.stopped, task.id))
        if task.status.expires:
            task.broken = True
        else:
            if place := task.offer and task.offer.place:
                self._cx.gesture(place.account, task.chat, Edit(place=place))
            task.version, task.offer = SPOILED, None
            self._cx.store.inbox.add([Woken(task=task.id)], self._cx.tx)

    def _files(self) -> Pass | None:
        progress, task_id = self._pass, f"T{self._pass.before}"
        task = self._cx.store.tasks.get(task_id)
        removes = self._removes and task is not None and not task.is_at_work
        sift = Sift(
            task=task_id, digests=progress.files, spoiled=progress.spoiled, words=self._words, removes=removes
        )
        if (sifted := delegate(self._cx, self._own, sift, Sifted)) is None:
            return None
        for _ in range(sifted.count):
            self._count(Where.FILES, task_id)
        if sifted.count and task:
            self._may_change(task)  # one that is at work is noted, to be waited for
        return self._pass.but(files=(), spoiled=(), at=self._cx.now)


def _packed(cx: Context, task: Task, journal: list[bytes]) -> dict[int, type[Record]]:
    """The type of the record that each entry holds, as far as a replay tells."""
    entries = list(map(Entry.model_validate_json, journal))
    openings = [n for n, entry in enumerate(entries) if isinstance(entry.result, Opening)]
    forms: dict[int, type[Record]] = dict.fromkeys(openings, cx.abilities.kinds[task.procedure].state)

    def note(n: int, step: Step[Any]) -> None:
        if isinstance(step, Think | Errand):
            forms[n] = step.form

    cx.abilities.steps(task, entries, note)
    return forms


def _entry(clean: bytes, raw: bytes) -> Entry:
    try:
        return Entry.model_validate_json(clean)
    except ValidationError:
        return emptied(Entry.model_validate_json(raw))


def _goes_on(cx: Context, task: Task, before: dict[int, Entry], after: dict[int, Entry]) -> bool:
    """Whether it still waits for the same thing."""
    # An operator would approve other words than the card shows. A rule's card holds only the rule's id.
    if task.offer and task.offer.audience is Audience.OPERATORS and task.procedure != "learn":
        return False
    awaited = _awaited(cx, task, list(after.values()))
    return awaited is not None and awaited == _awaited(cx, task, list(before.values()))


def _awaited(cx: Context, task: Task, entries: list[Entry]) -> list[str] | None:
    try:
        state = cx.abilities.replay(task, entries)
    except Exception as error:  # with words missing, a procedure may fail in any way
        log.warning("forget.unplayable", task=task.id, error=type(error).__name__)
        return None
    return [step.name for step in state.steps] if isinstance(state, Blocked) else None
