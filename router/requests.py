"""A request starts a task, or goes on with one."""

from collections.abc import Callable
from functools import partial

from protocol.foreign import one_line
from protocol.grammar import Request
from protocol.mail import Wish
from protocol.procedures import PROCEDURES
from protocol.record import Record
from protocol.relay.case import Case
from protocol.task import Task
from router.run import Run
from router.visit import Refusal, Visit

CROWD = 2  # running tasks in one group, beyond which its model calls give way to other groups'


def take(visit: Visit, request: Request) -> None:
    check_length(visit, request.text + (request.parameters.deliverable or ""))
    if task := visit.task_meant(request.parameters):
        replied_to = visit.thread.agent if visit.thread and visit.thread.task == task.id else None
        to = request.agent or replied_to or task.agent
        visit.deliver(
            task,
            visit.letter(
                Wish.REPLY, request.parameters, task.language, request.text, to, meeting=task.is_meeting
            ),
        )
    elif request.text:
        letter = visit.letter(Wish.REPLY, request.parameters, visit.language, request.text, request.agent)
        start(visit, "relay", request.text, partial(Case.opened_by, letter=letter))
    else:
        raise Refusal("refusal.empty", mention=visit.mention)


def check_length(visit: Visit, text: str) -> None:
    if len(text) > (most := visit.cx.config.limits.request_length):
        raise Refusal("refusal.too_long", length=len(text), most=most)


def start(visit: Visit, procedure: str, title: str, opening: Callable[[str], Record]) -> Task:
    """`opening` gets the new task's id, and gives the state that its procedure starts from."""
    cx, running = visit.cx, visit.check_room()
    _make_space(visit)
    task = Task(
        id=cx.new_task_id(),
        procedure=procedure,
        version=PROCEDURES[procedure].version,
        chat=visit.chat,
        topic=visit.said.topic,
        language=visit.language,
        requester=visit.said.sender,
        title=one_line(title, 60),
        created=visit.at,
        since=visit.at,
        crowded=running >= CROWD,
    )
    Run(cx, task).opening_with(opening(task.id)).advance()
    visit.accept(task)
    return task


def _make_space(visit: Visit) -> None:
    tasks = visit.cx.store.tasks
    excess = tasks.weight() - visit.cx.config.limits.storage
    if excess <= 0:
        return
    evictable = tasks.oldest_heavy()
    if not evictable:
        raise Refusal("refusal.storage_full")
    for task in evictable:
        if excess > 0:
            tasks.delete(visit.cx.tx, task)
            excess -= task.weight
