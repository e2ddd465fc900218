"""One task's journal, as a person reads it."""

from collections.abc import Iterator
from functools import partial

from protocol.attachments import Received
from protocol.core.journal import Entry
from protocol.core.steps import Sent
from protocol.failure import Failure
from protocol.foreign import one_line
from protocol.mail import Mail
from protocol.record import Record
from protocol.spend import Charged, Spend
from protocol.task import Task
from protocol.text import Text, bold, lines
from protocol.tools import ToolResult
from protocol.turn import Answer
from protocol.wording import Words, clock_time
from router.operating.overview import TaskState
from store.store import Store

_WIDTH = 160


class Moment(Record):
    at: float
    step: str
    kind: str
    by: str
    said: str


class Timeline(Record):
    task: TaskState
    requester: str
    created: float
    spend: Spend
    moments: tuple[Moment, ...]
    awaiting: tuple[str, ...]  # the steps that workers have been given


def timeline(store: Store, task: Task, words: Words) -> Timeline:
    entries = store.tasks.journal(task.id)
    spends = (entry.result.spend for entry in entries if isinstance(entry.result, Charged))
    return Timeline(
        task=TaskState.of(task),
        requester=task.requester.name,
        created=task.created,
        spend=sum(spends, Spend()),
        moments=tuple(sorted(_moments(entries, words), key=lambda moment: moment.at)),
        awaiting=tuple(pending.step for pending in task.pending.values()),
    )


def describe(view: Timeline, words: Words, timezone: str, most: int | None = None) -> Text:
    """With `most`, only so many of the last moments."""
    task, shown = view.task, view.moments[-most:] if most else view.moments
    return lines(
        bold(words("status.line", task=task.id, status=words(f"status.{task.status}"), title=task.title)),
        words(
            "timeline.asked",
            by=one_line(view.requester, 60),
            chat=task.chat,
            at=clock_time(view.created, 0, timezone),
            spend=words.spend(view.spend),
        ),
        "…" if len(shown) < len(view.moments) else "",
        *(f"+{moment.at - view.created:.1f} s  {moment.by}: {moment.said}" for moment in shown),
        words("timeline.awaiting", steps=", ".join(view.awaiting)) if view.awaiting else "",
    )


def _moments(entries: list[Entry], words: Words) -> Iterator[Moment]:
    """A letter is journaled only once its task looks, so it goes by when it came."""
    for entry in entries:
        moment = partial(Moment, step=entry.step, kind=entry.result.kind)
        if said := _told(entry, words):
            yield moment(at=entry.at, by=entry.agent or "", said=one_line(said, _WIDTH))
        for letter in entry.result.letters if isinstance(entry.result, Mail) else ():
            said = one_line(f"{letter.wish} {letter.text}", _WIDTH)
            yield moment(at=letter.at, by=one_line(letter.sender.name, 60), said=said)


def _told(entry: Entry, words: Words) -> str:
    match result := entry.result:
        case Sent():
            return result.text.partition("\n")[0] or words("timeline.unsure")
        case Answer():
            calls = ", ".join(call.name for call in result.calls)
            phrase = "timeline.called" if calls else "timeline.answered"
            return words(phrase, model=result.model, tools=calls, spend=words.spend(result.spend))
        case ToolResult():
            phrase = "timeline.tool_failed" if result.failed else "timeline.tool"
            return words(phrase, text=result.text[:_WIDTH])
        case Received():
            return words("timeline.received", names=", ".join(result.workspace) or words("field.none"))
        case Failure():
            return words("timeline.failed", step=entry.step, cause=words.cause(result))
    return ""
