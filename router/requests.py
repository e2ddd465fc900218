"""A request starts a task, or goes on with one."""

from protocol.foreign import one_line
from protocol.grammar import Request
from protocol.mail import Wish
from protocol.procedures import PROCEDURES
from protocol.relay.case import Case
from protocol.task import Task
from router.run import Run
from router.visit import Refusal, Visit

CROWD = 2  # running tasks in one group, beyond which its model calls give way to other groups'


def take(visit: Visit, request: Request) -> Task:
    length, most = (
        len(request.text) + len(request.parameters.deliverable or ""),
        visit.cx.config.limits.request_length,
    )
    if length > most:
        raise Refusal("refusal.too_long", length=length, most=most)

    if task := visit.task_meant(request.parameters):
        replied_to = visit.thread.agent if visit.thread and visit.thread.task == task.id else None
        to = request.agent or replied_to or task.agent
        visit.deliver(task, visit.letter(Wish.REPLY, request.parameters, task.language, request.text, to))
    else:
        task = _start(visit, request)
    if visit.said.has_media:
        visit.cx.say_about(task, "task.media")
    return task


def _start(visit: Visit, request: Request) -> Task:
    if not request.text:
        raise Refusal("refusal.empty", mention=visit.mention)
    cx, said = visit.cx, visit.said
    letter = visit.letter(Wish.REPLY, request.parameters, visit.language, request.text, request.agent)
    running = visit.check_room()
    _make_space(visit)
    task = Task(
        id=cx.store.tasks.new_id(cx.tx),
        procedure="relay",
        version=PROCEDURES["relay"].version,
        chat=visit.chat,
        topic=said.topic,
        language=visit.language,
        requester=said.sender,
        title=one_line(request.text, 60),
        created=visit.at,
        since=visit.at,
        crowded=running >= CROWD,
    )
    Run(cx, task).opening_with(Case.opened_by(task.id, letter)).advance()
    visit.react()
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
