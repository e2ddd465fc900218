"""Keeps the concordance up to date."""

import time

from protocol.chat import Chat
from protocol.core.steps import Status
from protocol.foreign import one_line
from protocol.memory.likeness import every_term
from protocol.record import Record
from protocol.relay.case import Case
from protocol.task import Task
from router.context import Context
from router.history.dossiers import dossier, words_of

_READ = 20_000  # characters of a task, which have more terms than it can be found by
_GIST = 200
_SLICE, _AT_LEAST, _AT_MOST = 0.05, 20, 200  # seconds and tasks of one tick


def note(cx: Context, task: Task, state: Record | None) -> None:
    """For a task whose status has changed. A relay shows its `state` when it rests."""
    if isinstance(state, Case):
        task.gist = one_line(state.gist, _GIST)
        _enter(cx, task.chat, task.id, words_of(state))
    elif task.is_meeting and task.status is not Status.RUNNING:
        _enter_stored(cx, task.chat, task.id)


def catch_up(cx: Context) -> None:
    """Enters what was stored without the index, and what /forget has changed."""
    store, end = cx.store, time.monotonic() + _SLICE
    store.tasks.begin_concordance(store.archives.meetings)
    for n, (id_, chat) in enumerate(store.tasks.concordance.stale(cx.tx, _AT_MOST), 1):
        if task := store.tasks.get(id_):
            store.tasks.list_as_recent(cx.tx, task, cx.config.limits.retention)
        if chat := task.chat if task else chat:
            _enter_stored(cx, chat, id_)
        if n >= _AT_LEAST and time.monotonic() >= end:
            return


def _enter_stored(cx: Context, chat: Chat, task: str) -> None:
    if found := dossier(cx, chat, task):
        _enter(cx, chat, task, found.words)


def _enter(cx: Context, chat: Chat, task: str, words: str) -> None:
    cx.store.tasks.concordance.enter(cx.tx, chat, task, every_term(words[:_READ]))
