"""One slice of a pass through a group's data, which finds a phrase and may remove it."""

import re
import time

import structlog
from pydantic import ValidationError

from config.runtime.industries import industries
from protocol.card import File
from protocol.foreign import one_line
from protocol.journal import Blocked, Entry, Opening
from protocol.ledger import Decision
from protocol.memory.erasing import Matches, Pass, Place, Sweep
from protocol.memory.redaction import GAP, Redaction
from protocol.memory.rules import Layer, Rule
from protocol.procedures import PROCEDURES
from protocol.steps import Audience, Status
from protocol.task import Task
from router.context import Context
from store.catalogue import Search
from store.forgetting import Held, emptied
from store.inbox import Woken

log = structlog.get_logger()

SLICE = 0.025  # seconds after which the engine's other work gets its turn
_NO_VERSION = 0  # no release plays it, so the engine stops the task and tells the group
_TASKS = 20  # that are fetched at once
_PLACES = {"ledger": Place.LEDGER, "minutes": Place.MINUTES, "talk": Place.TALK, "album": Place.TALK}


def is_at_work(task: Task) -> bool:
    return task.status is Status.RUNNING or bool(task.pending)


class Sweeper:
    def __init__(self, cx: Context, own: Task, sweep: Sweep) -> None:
        self._cx, self._own, self._removes, self._pass = cx, own, sweep.removes, sweep.progress
        self._store, self._redaction = cx.store.forgetting, Redaction(sweep.words)
        self._fetched: list[Task] = []

    def slice(self) -> Pass:
        end = time.monotonic() + SLICE
        while True:
            if self._pass.keys:
                self._page()
            elif self._pass.scan is not None:
                self._list_keys(self._pass.scan)
            elif self._pass.files:
                self._file()
            else:
                self._next_task()
            if self._pass.is_over or time.monotonic() >= end:
                return self._pass.but(at=self._cx.now)

    def _update(self, **changes: object) -> None:
        self._pass = self._pass.but(**changes)

    def _count(self, place: Place, name: str = "") -> None:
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
        _, family, *rest = keys[0].split(":")
        for held in page:
            match family, rest[1:]:
                case "memory", []:
                    self._rule(held)
                case "ledger", []:
                    self._decision(held)
                case "versions", [task]:
                    self._version(held, task)
                case "aside" | "operators", _:
                    self._notice(held)
                case "ledger", ["industries"] if self._redaction.finds(held.raw.decode()):
                    self._replace(held, b"", Place.LEDGER)
                case _, more:
                    name = next(iter(more), held.field) if family == "minutes" else ""
                    self._replace(
                        held, self._redaction.record(held.raw), _PLACES.get(family, Place.OTHER), name
                    )
        seen = sum(held.raw.startswith(b"{") for held in page)
        self._update(keys=keys if within else keys[1:], within=within, seen=self._pass.seen + seen)

    def _replace(self, held: Held, raw: bytes, place: Place, name: str = "") -> None:
        if raw != held.raw:
            self._count(place, name)
            if self._removes:
                self._store.replace(self._cx.tx, held, raw)

    def _rule(self, held: Held) -> None:
        rule, finds = Rule.model_validate_json(held.raw), self._redaction.finds
        is_for_it = rule.home.layer is not Layer.PROJECT and self._is_named_by_it(rule.home.of)
        was_learned_in_it = self._is_named_by_it(rule.industry)
        if is_for_it or finds(rule.text):
            name = f"{rule.id} ({rule.home.of})" if is_for_it else rule.id
            self._count(Place.RULES, f"{name} {one_line(rule.text, 100)}")
            if self._removes:
                self._cx.store.memory.remove(self._cx.tx, self._own.chat, rule.id)
        elif was_learned_in_it or finds(rule.decided_by) or any(map(finds, rule.cues)):
            self._count(Place.OTHER, rule.id)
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
        if (raw := self._redaction.record(held.raw)) != held.raw:
            self._count(
                Place.LEDGER, f"{held.field} {one_line(Decision.model_validate_json(held.raw).question, 100)}"
            )
            if self._removes:
                self._cx.store.ledger.save(self._cx.tx, self._own.chat, Decision.model_validate_json(raw))

    def _version(self, held: Held, task: str) -> None:
        file = File.model_validate_json(held.raw)
        clean = file.but(name=self._redaction.text(file.name), content=self._redaction.file(file.content))
        if clean != file:
            self._replace(held, clean.model_dump_json().encode(), Place.VERSIONS, task)

    def _notice(self, held: Held) -> None:
        """These lists serve all groups. An item is this group's if it names the chat or one of its tasks."""
        text, chat = held.raw.decode(errors="replace"), self._own.chat
        if not self._redaction.finds(text):
            return
        tasks = map(self._cx.store.tasks.get, re.findall(r'"task":"(T\d+)"', text))
        names_the_chat = any(re.search(rf"(?<![\d-]){id_}(?!\d)", text) for id_ in chat.ids)
        if names_the_chat or any(task and task.chat.key == chat.key for task in tasks):
            self._replace(held, b"", Place.OTHER)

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
        if task.id != self._own.id and not (task.procedure == "forget" and is_at_work(task)):
            self._task(task)

    def _task(self, task: Task) -> None:
        redaction, journal = self._redaction, self._store.journal(task.id)
        changed = {n: new for n, raw in enumerate(journal) if (new := redaction.record(raw)) != raw}
        record = task.model_dump_json().encode()
        clean = redaction.record(record)
        files = tuple(self._store.files(task.id))
        self._update(files=files, spoiled=tuple(redaction.spoiled & set(files)), seen=self._pass.seen + 1)
        if not changed and clean == record:
            return
        self._count(Place.TASKS, task.id)
        if not self._may_change(task):
            return
        before = dict(enumerate(map(Entry.model_validate_json, journal[task.round :]), task.round))
        entries = {n: _entry(raw, journal[n]) for n, raw in changed.items()}
        after = {n: entries.get(n, entry) for n, entry in before.items()}
        task = Task.model_validate_json(clean)
        if not (task.ended or task.broken or task.version == _NO_VERSION or _goes_on(task, before, after)):
            self._stop(task)
        self._store.rewrite_task(self._cx.tx, task, entries)
        self._cx.store.tasks.index(self._cx.tx, task)

    def _may_change(self, task: Task) -> bool:
        if self._removes and is_at_work(task) and task.id not in self._pass.busy:
            self._update(busy=(*self._pass.busy, task.id))
        return self._removes and not is_at_work(task)

    def _stop(self, task: Task) -> None:
        if task.status.is_open:
            self._update(stopped=(*self._pass.stopped, task.id))
        if task.status.expires:
            task.broken = True
        else:
            task.version, task.offer = _NO_VERSION, None
            self._cx.store.inbox.add([Woken(task=task.id)], self._cx.tx)

    def _file(self) -> None:
        task_id, (digest, *others) = f"T{self._pass.before}", self._pass.files
        self._update(files=tuple(others))
        content = self._store.file(task_id, digest)
        clean = self._redaction.file(content)
        if content and clean == content and digest in self._pass.spoiled:
            clean = GAP.encode()
        if clean != content and (task := self._cx.store.tasks.get(task_id)):
            self._count(Place.FILES, task_id)
            if self._may_change(task):
                self._store.rewrite_file(self._cx.tx, task_id, digest, clean, len(content))


def _entry(clean: bytes, raw: bytes) -> Entry:
    try:
        return Entry.model_validate_json(clean)
    except ValidationError:
        return emptied(Entry.model_validate_json(raw))


def _goes_on(task: Task, before: dict[int, Entry], after: dict[int, Entry]) -> bool:
    """Whether it still waits for the same thing."""
    # An operator would approve other words than the card shows. A rule's card holds only the rule's id.
    if task.offer and task.offer.audience is Audience.OPERATORS and task.procedure != "learn":
        return False
    awaited = _awaited(task, list(after.values()))
    return awaited is not None and awaited == _awaited(task, list(before.values()))


def _awaited(task: Task, entries: list[Entry]) -> list[str] | None:
    if not isinstance(opening := entries[0].result, Opening):
        return None
    try:
        state = PROCEDURES[task.procedure].replay(opening, {entry.step: entry.result for entry in entries})
    except Exception as error:  # with words missing, a procedure may fail in any way
        log.warning("forget.unplayable", task=task.id, error=type(error).__name__)
        return None
    return [step.name for step in state.steps] if isinstance(state, Blocked) else None
