"""A request starts a task, or goes on with one."""

from dataclasses import replace

from config.runtime import policy
from protocol.core.asking import Serve
from protocol.grammar import Parameters, Request
from protocol.grammar.parameters import without_repositories
from protocol.mail import Wish
from protocol.relay.case import Case
from protocol.relay.procedure import RELAY
from protocol.task import Task
from router.cases import case_of
from router.desk.message import Message, Refusal
from router.feature import Feature
from router.history import precedents
from router.tools import serve


def take(message: Message, request: Request) -> None:
    cx = message.cx
    message.check_length(request.text + (request.parameters.deliverable or ""))
    task = message.task_meant(request.parameters)
    if message.cx.config.repositories and not (task and not task.is_relay):
        request = _with_repository(message, request, task)
    if task:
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


def _with_repository(message: Message, request: Request, task: Task | None) -> Request:
    """A group learns nothing of the repositories that do not list it."""
    text, names = without_repositories(request.text)
    if not names:
        return request
    if not (allowed := policy.repositories(message.cx.config, message.chat)):
        raise Refusal("refusal.no_repositories")
    if len(names) > 1 or (name := names.pop()) not in allowed:
        raise Refusal("refusal.which_repository", names=", ".join(allowed))
    if task and not task.ended and (held := case_of(message.cx, task).repository) not in (None, name):
        raise Refusal("refusal.other_repository", task=task.id, name=held)
    return replace(request, text=text, parameters=replace(request.parameters, repository=name))


def _check_rights(message: Message, task: Task, parameters: Parameters) -> None:
    """Any member may add to a task. What it may cost, and whether it runs at all, is not for them to say."""
    if message.may_steer(task) or task.ended:
        return
    if task.is_relay and task.is_cancelled:  # a cancelled meeting only notes a reply
        raise Refusal("refusal.not_yours_to_restart", task=task.id)
    if parameters.budget or parameters.deadline:
        raise Refusal("refusal.not_yours_to_extend", task=task.id)


FEATURE = Feature(kinds=[RELAY], errands={Serve: serve})
