"""Lets go of the versions of a task's files that the group never got, and that nothing can ask for."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from protocol.attachments import Received
from protocol.core.asking import asker_of
from protocol.core.journal import Entry, Opening
from protocol.core.steps import Found, Step, Wait
from protocol.mail import Mail
from protocol.record import Record
from protocol.task import Task
from protocol.tools import ToolResult
from router.context import Context

_DIGEST = re.compile(r'"digest":"([0-9a-f]{64})"')


def drop_old_versions(cx: Context, task: Task, round_: Sequence[Entry], steps: Sequence[Step[Any]]) -> None:
    """Only while no worker has a step of the task: what one has stored is not in the journal yet."""
    latest = {asker_of(entry.step): entry.result for entry in round_ if _changes_files(entry)}
    state = next((step.state for step in steps if isinstance(step, Wait)), None)
    if latest and state:  # at rest, its state is all that it goes on with
        needed: list[Record] = [state]
    elif _changes_files(next(entry for entry in reversed(round_) if not isinstance(entry.result, Mail))):
        given = (entry.result for entry in round_ if isinstance(entry.result, Opening | Received | Found))
        # Each later turn of the model shows them again.
        seen = (each.result.picture for each in round_ if isinstance(each.result, ToolResult))
        needed = [*given, *latest.values(), *filter(None, seen)]
    else:
        return
    cx.store.holdings.keep_only(cx.tx, task.id, {*digests_in(needed), *task.posted})


def _changes_files(entry: Entry) -> bool:
    return isinstance(entry.result, ToolResult) and entry.result.workspace is not None


def digests_in(records: Sequence[Record]) -> Iterator[str]:
    """By their JSON, so that a blob counts wherever a procedure keeps it."""
    for record in records:
        yield from _DIGEST.findall(record.model_dump_json())
