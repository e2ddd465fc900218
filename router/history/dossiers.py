"""An earlier task, meeting or decision of one group, in words for a model."""

import re
from dataclasses import dataclass, field

import structlog

from config.runtime.prompting import fill
from config.runtime.wording import words_in
from protocol.chat import Chat
from protocol.foreign import one_line
from protocol.grammar.text import LETTER, fold
from protocol.ledger import pages
from protocol.ledger.decisions import Decision, decision_id
from protocol.meetings.minutes import Minutes
from protocol.relay.case import Case
from protocol.task import Task
from protocol.team import ENGLISH
from protocol.text import clip_bytes
from protocol.tools import Workspace
from protocol.wording import day_of
from router.cases import case_of
from router.context import Context
from store.errors import Outage

log = structlog.get_logger()

_ID = re.compile(rf"(?<!{LETTER})(?<![/=-])([td])0*([1-9][0-9]{{0,11}})(?!{LETTER})")
_DIGEST = 400  # characters of a long request that stand before the results


@dataclass(frozen=True)
class Dossier:
    id: str
    line: str  # in a list
    text: str
    words: str  # only what people and agents wrote, the most telling first
    files: Workspace = field(default_factory=dict)


def ids_in(text: str) -> list[str]:
    """Of tasks and decisions, each once and as it is stored."""
    found = _ID.findall(fold(text))
    return list(dict.fromkeys(f"T{n}" if kind == "t" else decision_id(int(n)) for kind, n in found))


def dossier(cx: Context, chat: Chat, id_: str) -> Dossier | None:
    """An id means something only in its own chat. Minutes and decisions outlive their tasks."""
    if id_.startswith("D"):
        decision = cx.store.ledger.get(chat, id_)
        return of_decision(cx, chat, decision) if decision else None
    task = cx.store.tasks.get(id_)
    if task and task.chat.key == chat.key and task.is_relay:
        return of_relay(cx, task, _case(cx, task))
    minutes = cx.store.archives.minutes(chat, id_)
    return of_minutes(minutes) if minutes else None


def of_relay(cx: Context, task: Task, case: Case | None) -> Dossier:
    line = line_of(cx, task)
    if case is None:
        return Dossier(task.id, line, f"{line}\n{task.excerpt}", task.excerpt)
    text = fill("history/task", task=task, case=case, day=_day(cx, task))
    return Dossier(task.id, line, text, words_of(case), case.own_files)


def words_of(case: Case) -> str:
    said = (note.text for note in reversed(case.history))
    grounds = (line for each in case.notes.values() for line in (*each.evidence, *each.next_steps))
    work = reversed(case.work.values())
    return "\n".join((case.request[:_DIGEST], *said, *case.workspace, *work, *grounds, case.request))


def of_minutes(minutes: Minutes) -> Dossier:
    cover, words = minutes.cover, words_in(ENGLISH)
    said = [cover.subject[:_DIGEST]]
    for entry in reversed(minutes.entries):  # a meeting ends with what it found
        said += (entry.text, *(finding.said(words) for finding in entry.findings))
        for *_, content in entry.details(words):
            said += [content] if isinstance(content, str) else content
    line = f"{cover.task} · {cover.day} · {cover.meeting} · {one_line(cover.subject, 100)}"
    return Dossier(cover.task, line, minutes.markdown(words), "\n".join((*said, cover.subject)))


def of_decision(cx: Context, chat: Chat, decision: Decision) -> Dossier:
    words, zone = words_in(ENGLISH), cx.zone_of(chat)
    title, parts = pages.title(decision, words, zone), list(pages.parts(decision, words, zone))
    line = f"{title} · {one_line(decision.question, 150)} → {pages.upshot(decision, words, 200)}"
    text = "\n".join((title, *(f"{heading}: {'; '.join(items)}" for heading, items in parts)))
    return Dossier(decision.id, f"{line} ({pages.standing(decision, words, zone)})", text, "")


def line_of(cx: Context, task: Task, size: int = 200) -> str:
    how = task.procedure if task.is_meeting else "" if task.status == "finished" else task.status
    asked = f"{clip_bytes(one_line(task.requester.name, 20), 20)}: {clip_bytes(task.excerpt, size)}"
    line = " ".join(filter(None, (task.id, _day(cx, task), how and f"({how})", asked)))
    return f"{line} → {clip_bytes(task.gist, size)}" if task.gist else line


def _day(cx: Context, task: Task) -> str:
    return str(day_of(task.created, cx.zone_of(task.chat)))


def _case(cx: Context, task: Task) -> Case | None:
    """A task that cannot be replayed must not stop the one that looks into it."""
    try:
        return None if task.broken else case_of(cx, task)
    except Outage:
        raise
    except Exception as error:
        log.warning("history.unplayable", task=task.id, error=type(error).__name__)
        return None
