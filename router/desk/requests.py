"""A request starts a task, or goes on with one."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from protocol.chat import Chat, Person
from protocol.foreign import one_line
from protocol.grammar import Request
from protocol.mail import Wish
from protocol.procedures import PROCEDURES
from protocol.record import Record
from protocol.relay.case import Case
from protocol.task import Task
from protocol.team import Language
from router.context import Context
from router.desk.visit import Refusal, Visit
from router.run import Run
from store.catalogue import SEARCHED

Opening = Callable[[str], Record]  # gets a new task's id, and gives the state that its procedure starts from


class _Origin(NamedTuple):
    chat: Chat
    topic: int | None
    language: Language
    requester: Person
    created: float


def take(visit: Visit, request: Request) -> None:
    check_length(visit, request.text + (request.parameters.deliverable or ""))
    if task := visit.task_meant(request.parameters):
        replied_to = visit.thread.agent if visit.thread and visit.thread.task == task.id else None
        visit.deliver(
            task, Wish.REPLY, request.parameters, request.text, request.agent or replied_to or task.agent
        )
    elif request.text:
        letter = visit.letter(Wish.REPLY, request.parameters, visit.language, request.text)
        start(visit, "relay", request.text, partial(Case.opened_by, letter=letter.but(to=request.agent)))
    else:
        raise Refusal("refusal.empty", mention=visit.cx.mention)


def check_length(visit: Visit, text: str) -> None:
    if len(text) > (most := visit.cx.config.limits.request_length):
        raise Refusal("refusal.too_long", length=len(text), most=most)


def start(visit: Visit, procedure: str, title: str, opening: Opening) -> Task:
    cx = visit.cx
    visit.check_room()
    origin = _Origin(visit.chat, visit.said.topic, visit.language, visit.said.sender, visit.at)
    task = _begin(cx, origin, procedure, title, opening)
    visit.accept(task)
    return task


def start_beside(
    cx: Context, source: Task, procedure: str, title: str, opening: Opening, *, with_files: bool = True
) -> Task:
    """Goes on with another task's work. That task was admitted, so no limit refuses this one."""
    origin = _Origin(source.chat, source.topic, source.language, source.requester, cx.now)
    task = _begin(cx, origin, procedure, title, opening)
    if with_files:
        cx.store.files.copy(cx.tx, source.id, task.id)
    return task


def _begin(cx: Context, origin: _Origin, procedure: str, title: str, opening: Opening) -> Task:
    task = Task(
        id=cx.new_task_id(),
        procedure=procedure,
        version=PROCEDURES[procedure].version,
        title=one_line(title, 60),
        excerpt=one_line(title, SEARCHED),
        since=origin.created,
        **origin._asdict(),
    )
    Run(cx, task).opening_with(opening(task.id)).advance()
    return task
