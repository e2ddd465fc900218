"""Calls a meeting, and hands out its minutes and versions."""

import re
from contextlib import suppress
from datetime import date

from protocol.card import File
from protocol.foreign import one_line
from protocol.grammar import Command, Verb
from protocol.mail import Letter, Wish
from protocol.meetings.debate.procedure import aim_and_document
from protocol.meetings.debate.state import Debate
from protocol.meetings.dispute import sides_in
from protocol.meetings.meeting import Meeting
from protocol.text import bold, lines
from router.cases import case_of
from router.desk import requests
from router.desk.visit import Refusal, Visit
from router.meetings import convening

_LISTED = 15


def call(visit: Visit, command: Command) -> None:
    text = command.text.strip()
    letter = visit.letter(Wish.REPLY, command.parameters, visit.language, text, meeting=True)
    if command.verb is Verb.DEBATE:
        opening = _debate(visit, command, letter)
    else:
        requests.check_length(visit, text)
        opening = (_dispute if command.verb is Verb.DISPUTE else _board)(visit, command, letter)
    title = opening.subject or _first_words(opening)
    requests.start(visit, command.verb, title, lambda task: opening.but(task=task))


def _first_words(opening: Meeting) -> str:
    versions = opening.versions if isinstance(opening, Debate) else ()
    return next(iter(versions), "") or opening.call.attachments[0].name


def subject_of(command: Command, letter: Letter) -> str:
    """The member's words, and the message that they reply to."""
    quoted = letter.quoted.text if letter.quoted else ""
    if subject := f"{letter.text}\n\n{quoted}".strip():
        return subject
    if command.verb is Verb.DISPUTE:
        raise Refusal("meeting.refusal.no_dispute")
    raise Refusal("meeting.refusal.no_subject", command=f"/{command.verb}")


def _board(visit: Visit, command: Command, letter: Letter) -> Meeting:
    return convening.board(visit.cx, visit.chat, command.verb, subject_of(command, letter), letter)


def _dispute(visit: Visit, command: Command, letter: Letter) -> Meeting:
    cx, task = visit.cx, visit.task_meant(command.parameters)
    if task is None:
        return convening.dispute(cx, visit.chat, subject_of(command, letter), letter, cx.team.workers[:2])
    if not task.is_relay:
        raise Refusal("meeting.refusal.not_a_task", task=task.id)
    case = case_of(cx, task)
    return convening.dispute(cx, visit.chat, letter.text or case.request, letter, sides_in(case), case)


def _debate(visit: Visit, command: Command, letter: Letter) -> Meeting:
    aim, document = letter.text, ""
    if not letter.attachments:
        aim, document = (aim, letter.quoted.text) if letter.quoted else aim_and_document(command.text)
        if not document:
            raise Refusal("meeting.refusal.no_document")
    if len(document) > (most := visit.cx.config.meetings.document_length):
        raise Refusal("meeting.refusal.too_long", length=len(document), most=most)
    requests.check_length(visit, aim)
    return convening.debate(visit.cx, visit.chat, aim, letter, document)


def minutes(visit: Visit, command: Command) -> None:
    archives, words = visit.cx.store.archives, visit.words
    if task := _task_id(visit, command):
        if (found := archives.minutes(visit.chat, task)) is None:
            raise Refusal("meeting.refusal.no_minutes", task=task)
        file = File(name=found.cover.file_name, content=found.markdown(words).encode())
        visit.answer(words("meeting.minutes.here", task=task), file=file)
        return
    covers = archives.latest(visit.chat, visit.said.topic, _day(command.text.strip()), _LISTED)
    if not covers:
        raise Refusal("meeting.minutes.none")
    rows = (f"{cover.title(words)} · {one_line(cover.subject, 60)}" for cover in covers)
    how = words("meeting.minutes.how", task=covers[0].task)
    visit.answer(lines(bold(words("meeting.minutes.heading")), *rows, how))


def version(visit: Visit, command: Command) -> None:
    archives, task = visit.cx.store.archives, _task_id(visit, command)
    asked = re.fullmatch(r"(?:[vV]?(\d{1,4}))?", command.text.strip())
    if task is None or asked is None:
        raise Refusal("meeting.refusal.which_version")
    if not (count := archives.versions(visit.chat, task)):
        raise Refusal("meeting.refusal.no_versions", task=task)
    number = int(asked[1] or count)
    if (file := archives.version(visit.chat, task, number)) is None:
        raise Refusal("meeting.refusal.no_version", task=task, count=count)
    visit.answer(visit.words("meeting.debate.version", task=task, version=number, count=count), file=file)


def _task_id(visit: Visit, command: Command) -> str | None:
    """The archive outlives the task, so the id is not looked up among the tasks."""
    return command.parameters.task or (visit.thread.task if visit.thread else None)


def _day(text: str) -> date | None:
    if not text:
        return None
    with suppress(ValueError):
        return date.fromisoformat(text)
    raise Refusal("meeting.refusal.which_minutes")
