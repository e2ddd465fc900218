"""People often answer a question with a mention, and leave out the Reply."""

import re

from config.runtime.wording import vocabulary_of
from protocol.chat import Chat, Said
from protocol.core.steps import Status
from protocol.grammar import Request
from protocol.grammar.meaning import ASK
from protocol.task import Task
from protocol.units import HOUR
from router.context import Context
from router.desk.surroundings import last_asked
from router.history.dossiers import ids_in
from store.chats import Thread

_FRESH = HOUR  # for which a mention can be the answer to an open question
_LOOKED_AT = 10  # waiting tasks, the latest first. first.lua reads as many
_NEW_TASK = re.compile(rf"(?i)\W*/{ASK}\b")


def answered(cx: Context, said: Said, chat: Chat, request: Request) -> Thread | None:
    """The task whose question it answers, if it is no request of its own."""
    if not (task := _asking(cx, said, chat, request)) or _NEW_TASK.match(said.text) or ids_in(said.text):
        return None
    known = vocabulary_of()
    if task.offer and task.is_relay:
        is_answer = known.yes_or_no(request.text) is not None
    elif task.offer:
        is_answer = known.choice_in(request.text, task.offer.choices) is not None
    else:
        is_fresh = cx.now - task.since < _FRESH and last_asked(cx, said) in (task.id, "")
        is_answer = is_fresh and not known.asks_for_something(request.text)
    return Thread(task=task.id, agent=task.agent) if is_answer else None


def passed_over(cx: Context, said: Said, chat: Chat, request: Request) -> Task | None:
    """The task with a question that a new request may have been meant for. Each is given once."""
    task = _asking(cx, said, chat, request)
    if task is None or task.offer:
        return None
    return task if cx.store.chats.is_first(cx.tx, f"passed_over:{task.id}:{task.since}") else None


def _asking(cx: Context, said: Said, chat: Chat, request: Request) -> Task | None:
    """The latest in this topic to wait for this member. An operator's card needs a reply or a press."""
    if said.reply_to or request.passed or request.parameters.task or not request.text:
        return None
    for task in map(cx.store.tasks.get, cx.store.tasks.waiting(chat, _LOOKED_AT)[0]):
        if (
            task
            and (task.is_relay or task.is_meeting)
            and task.status is Status.WAITING
            and task.awaits_an_answer
            and not task.awaits_approval
            and task.topic == said.topic
            and request.agent in (None, task.agent)
            and (task.requester.id == said.sender.id or last_asked(cx, said) == task.id)
        ):
            return task
    return None
