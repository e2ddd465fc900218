"""A request starts a task, or goes on with one."""

from protocol.core.asking import Serve
from protocol.grammar import Parameters, Request
from protocol.mail import Wish
from protocol.relay.case import Case
from protocol.relay.procedure import RELAY
from protocol.task import Task
from router.cases import case_of
from router.desk.message import Message, Refusal
from router.desk.repositories import with_repository
from router.feature import Feature
from router.history import precedents
from router.tools import serve


def take(message: Message, request: Request) -> None:
    cx = message.cx
    message.check_length(request.text + (request.parameters.deliverable or ""))
    task = message.task_meant(request.parameters)
    if not task or task.is_relay:
        request = with_repository(cx, message.chat, request)
    if task:
        _check_repository(message, task, request.parameters.repository)
        _check_rights(message, task, request.parameters)
        replied_to = message.thread.agent if message.thread and message.thread.task == task.id else None
        to, given = request.agent or replied_to or task.agent, precedents.of_reply(cx, task, request.text)
        message.deliver(task, Wish.REPLY, request.parameters, request.text, to, given)
        precedents.share_files(cx, given, task)
    elif request.text:
        letter = message.letter(request.parameters, request.text)
        letter = precedents.with_past(cx, message.chat, message.said.topic, letter)
        task = message.start(RELAY, request.text, Case.opened_by(letter.but(to=request.agent)))
        precedents.share_files(cx, letter.precedents, task)
    else:
        raise Refusal("refusal.empty", mention=cx.mention)


def _check_repository(message: Message, task: Task, named: str | None) -> None:
    if named and not task.ended and (held := case_of(message.cx, task).repository) not in (None, named):
        raise Refusal("refusal.other_repository", task=task.id, name=held)


def _check_rights(message: Message, task: Task, parameters: Parameters) -> None:
    """Any member may add to a task. What it may cost, and whether it runs at all, is not for them to say."""
    if message.may_steer(task) or task.ended:
        return
    if task.is_relay and task.is_cancelled:  # a cancelled meeting only notes a reply
        raise Refusal("refusal.not_yours_to_restart", task=task.id)
    if parameters.budget or parameters.deadline:
        raise Refusal("refusal.not_yours_to_extend", task=task.id)


FEATURE = Feature(kinds=[RELAY], errands={Serve: serve})
