"""/minutes and /version."""

import re
from contextlib import suppress
from datetime import date

from protocol.card import File
from protocol.foreign import one_line
from protocol.grammar import Command, Verb
from protocol.grammar.meaning import Takes
from protocol.text import bold, lines
from router.desk.message import Message, Refusal
from router.feature import Feature

_LISTED = 15


def _minutes(message: Message, command: Command) -> None:
    archives, words = message.cx.store.archives, message.words
    if task := _task_id(message, command):
        if (found := archives.minutes(message.chat, task)) is None:
            raise Refusal("meeting.refusal.no_minutes", task=task)
        file = File(name=found.cover.file_name, content=found.markdown(words).encode())
        message.answer(words("meeting.minutes.here", task=task), file=file)
        return
    covers = archives.latest(message.chat, message.said.topic, _day(command.text.strip()), _LISTED)
    if not covers:
        raise Refusal("meeting.minutes.none")
    rows = (f"{cover.title(words)} · {one_line(cover.subject, 60)}" for cover in covers)
    how = words("meeting.minutes.how", task=covers[0].task)
    message.answer(lines(bold(words("meeting.minutes.heading")), *rows, how))


def _version(message: Message, command: Command) -> None:
    archives, task = message.cx.store.archives, _task_id(message, command)
    asked = re.fullmatch(r"(?:[vV]?(\d{1,4}))?", command.text.strip())
    if task is None or asked is None:
        raise Refusal("meeting.refusal.which_version")
    if not (count := archives.versions(message.chat, task)):
        raise Refusal("meeting.refusal.no_versions", task=task)
    number = int(asked[1] or count)
    if (file := archives.version(message.chat, task, number)) is None:
        raise Refusal("meeting.refusal.no_version", task=task, count=count)
    message.answer(message.words("meeting.debate.version", task=task, version=number, count=count), file=file)


def _task_id(message: Message, command: Command) -> str | None:
    """The archive outlives the task, so the id is not looked up among the tasks."""
    return command.parameters.task or (message.thread.task if message.thread else None)


def _day(text: str) -> date | None:
    if not text:
        return None
    with suppress(ValueError):
        return date.fromisoformat(text)
    raise Refusal("meeting.refusal.which_minutes")


FEATURE = Feature(
    commands={
        Verb("minutes", "records", Takes.TASK_AND_TEXT): _minutes,
        Verb("version", "records", Takes.TASK_AND_TEXT): _version,
    }
)
