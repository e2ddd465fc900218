"""Hands a request to the running Router through the store, and follows its task."""

import asyncio
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

from pydantic import ValidationError

from config.loading.mistakes import ConfigError
from config.runtime.secrets import scrub
from config.runtime.settings import Config
from config.runtime.wording import words_in
from passto.obstacle import Obstacle
from protocol.attachments import SHORT, Document
from protocol.chat import GENERAL
from protocol.core.receiving import shortfalls
from protocol.core.steps import Sent, Status
from protocol.failure import Failure
from protocol.foreign import one_line
from protocol.pieces import size_of
from protocol.record import Record
from protocol.relay.procedure import REQUEST
from protocol.relay.report import Report
from protocol.spend import Charged, Spend
from protocol.task import Task
from protocol.team import ENGLISH
from protocol.turn import Answer
from store.errors import Outage, StorageFull
from store.files import Staging
from store.inbox import Asked
from store.store import Store

PATIENCE = 30.0  # seconds for the Router to take a request. A later one is dropped
_SLACK, _LOOK = 3.0, 0.2


class Outcome(Record):
    """What `--json` prints."""

    task: str
    status: Status
    summary: str = ""  # the last card
    conclusions: tuple[str, ...] = ()
    deliverable: str = ""
    not_done: str = ""  # what the last agent says that it could not do
    spend: Spend = Spend()

    @property
    def is_finished(self) -> bool:
        return self.status is Status.FINISHED and not self.not_done


def hand_in(
    store: Store,
    config: Config,
    group: int,
    topic: int | None,
    text: str,
    source: str,
    paths: Sequence[Path],
    tell: Callable[[str], None],
) -> str:
    """Gives the task's id. An Obstacle means that no work is done."""
    if len(text) > (most := config.limits.request_length):
        raise ConfigError(f"A request may have {most:,} characters. Put the rest in a file, with --attach.")
    staging = Staging(store.files)
    documents = asyncio.run(_read(config, paths, staging, tell)) if paths else ()
    asked = Asked(
        id=uuid4().hex,
        chat=group,
        topic=None if topic == GENERAL else topic,
        text=scrub(config, _storable(text)),
        source=one_line(scrub(config, _storable(source)), 40),
        until=store.now() + PATIENCE,
        documents=documents,
        staged=staging.staged,
    )
    store.inbox.add([asked])
    receipt, until = None, time.monotonic() + PATIENCE + _SLACK
    while receipt is None:
        with suppress(Outage):
            if (receipt := store.receipts.get(asked.id)) is None and time.monotonic() >= until:
                raise Obstacle(
                    f"No Router took the request within {PATIENCE:g} s, so it is dropped. "
                    "Start PassTo with `passto up`, or see `passto status`."
                )
        if receipt is None and time.monotonic() >= until:
            raise Obstacle("Redis was lost after the request was sent. See the group before you ask again.")
        time.sleep(0 if receipt else _LOOK)
    if receipt.refusal:
        raise Obstacle(receipt.refusal)
    _check_shown(store, receipt.task)
    return receipt.task


def _check_shown(store: Store, task_id: str) -> None:
    """Only Telegram knows a group's topics. Where it is slow to answer, the task counts as started."""
    shown, until = None, time.monotonic() + PATIENCE
    while shown is None and time.monotonic() < until:
        time.sleep(_LOOK)
        with suppress(Outage):
            shown = next((each.result for each in store.tasks.journal(task_id) if each.step == REQUEST), None)
    if isinstance(shown, Failure):
        raise Obstacle(
            f"The request could not be posted, so no work is done on {task_id}. "
            f"{words_in(ENGLISH).cause(shown)}. Check --group, --topic and the Router's rights there."
        )


def outcome_of(store: Store, task_id: str, tell: Callable[[str], None]) -> Outcome:
    """Waits until the team has stopped working on it, through approvals and restarts."""
    told = None
    while True:
        with suppress(Outage):
            if (task := store.tasks.get(task_id)) is None:
                raise Obstacle(f"{task_id} is no longer in the store.")
            if not (task.is_at_work or task.awaits_approval):
                return _outcome(store, task)
            if task.offer and task.awaits_approval and told != task.offer.order:
                told = task.offer.order
                tell(f"{task_id} waits for an operator's approval in the group.")
        time.sleep(_LOOK)


def _outcome(store: Store, task: Task) -> Outcome:
    results = [entry.result for entry in store.tasks.journal(task.id)]
    outcome = Outcome(
        task=task.id,
        status=task.status,
        summary=next((each.text for each in reversed(results) if isinstance(each, Sent)), ""),
        spend=sum((each.spend for each in results if isinstance(each, Charged)), Spend()),
    )
    for fields in (each.fields or {} for each in results if isinstance(each, Answer)):
        if isinstance(conclusions := fields.get("conclusions"), list):
            deliverable = str(fields.get("deliverable") or "").strip() or outcome.deliverable
            outcome = outcome.but(conclusions=tuple(map(str, conclusions)), deliverable=deliverable)
            with suppress(ValidationError):  # such an answer was sent back
                report = Report.model_validate(
                    {"conclusions": conclusions[:3], "cannot": fields.get("cannot")}
                )
                outcome = outcome.but(not_done=report.shortfall)
    return outcome


async def _read(
    config: Config, paths: Sequence[Path], staging: Staging, tell: Callable[[str], None]
) -> tuple[Document, ...]:
    """Here, so that a script learns of a bad file before anything starts."""
    from workers.documents import LARGEST, Unreadable
    from workers.filing import Filer
    from workers.spooling import spooled

    words, filer, documents = words_in(ENGLISH), Filer(config, staging, set(), 0, SHORT), list[Document]()
    for path in paths:
        try:
            with path.open("rb") as source, spooled([source.read(LARGEST + 1)]) as file:  # it may be a pipe
                filer.check_size(size_of(file))
                received = await filer.take(filer.free_name(_storable(path.name)), file)
        except Unreadable as refusal:
            key = "script.too_large" if refusal.reason == "too_large" else f"unreadable.{refusal.reason}"
            raise Obstacle(f"{path}: {words(key)}") from None
        except StorageFull:
            raise Obstacle(f"{path}: {words('unreadable.storage_full')}") from None
        except OSError as error:
            raise Obstacle(f"{path} cannot be read ({error.strerror or error}). Give a plain file.") from None
        for line in shortfalls(received, words):
            tell(line)
        documents += received.documents
    return tuple(documents)


def _storable(text: str) -> str:
    """Python gives an argument's stray bytes as half characters."""
    return text.encode(errors="replace").decode()
