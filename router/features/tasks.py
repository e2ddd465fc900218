"""/status, /cancel, /retry and /help."""

from collections.abc import Callable, Iterable

from protocol.core.steps import Status
from protocol.grammar import Command, Verb
from protocol.grammar.meaning import Takes
from protocol.mail import Wish
from protocol.task import Task
from protocol.text import bold, lines, paragraphs
from router.desk.message import Message, Refusal
from router.desk.which import which_task
from router.feature import Feature
from router.operating import notices
from router.succession import hand_on_strays
from store.catalogue import Search

_LISTED = 15  # running tasks, and as many waiting ones
_STOPPED = (Status.FAILED, Status.CANCELLED, Status.PARKED)


def _cancel(message: Message, command: Command) -> None:
    task = _own_task(message, command, _open_tasks)
    if not task.status.is_open:
        raise Refusal("refusal.not_open", task=task.id, status=message.words(f"status.{task.status}"))
    message.deliver(task, Wish.CANCEL, command.parameters)


def _retry(message: Message, command: Command) -> None:
    task = _own_task(message, command, _stopped_tasks)
    if task.status not in _STOPPED:
        raise Refusal("refusal.not_stopped", task=task.id, status=message.words(f"status.{task.status}"))
    message.deliver(task, Wish.RETRY, command.parameters)


def _help(message: Message, _: Command) -> None:
    """A line for each group of commands."""
    cx, words, groups = message.cx, message.words, dict[str, list[str]]()
    for verb in cx.abilities.verbs:
        if verb.help:
            groups.setdefault(verb.help, []).append(f"/{verb.name}")
    agents = ", ".join(f"@{agent.label}" for agent in cx.team.workers)
    rows = (words(f"help.{name}", commands=words("help.comma").join(each)) for name, each in groups.items())
    message.answer(paragraphs(words("help.asking", mention=cx.mention, agents=agents), lines(*rows)))


def _start(message: Message, command: Command) -> None:
    if message.chat.is_private:
        message.answer(message.words("operator_start"))
    else:
        _help(message, command)


def _open_tasks(message: Message) -> Iterable[Task | None]:
    tasks = message.cx.store.tasks
    return map(tasks.get, (*tasks.running(message.chat), *tasks.waiting(message.chat, _LISTED)[0]))


def _stopped_tasks(message: Message) -> Iterable[Task]:
    """Among the chat's latest."""
    latest, _ = message.cx.store.tasks.search(Search(group=message.chat.key), _LISTED)
    return (task for task in latest if task.status in _STOPPED and not (task.ended or task.broken))


def _own_task(
    message: Message, command: Command, candidates: Callable[[Message], Iterable[Task | None]]
) -> Task:
    task = message.task_meant(command.parameters)
    if task is None:
        own = (each for each in candidates(message) if each and message.may_steer(each))
        raise which_task(command.verb, own)
    if not message.may_steer(task):
        raise Refusal("refusal.not_yours", task=task.id)
    return task


def _status(message: Message, command: Command) -> None:
    if message.chat.is_private:
        notices.tell_status(message, command.parameters.task)
        return
    if task := message.task_meant(command.parameters):
        message.answer(_line(message, task))
        return
    tasks, words = message.cx.store.tasks, message.words
    running = sorted(tasks.running(message.chat), key=lambda task_id: int(task_id[1:]))
    waiting, count = tasks.waiting(message.chat, _LISTED)
    rows = [_line(message, task) for task in map(tasks.get, running[:_LISTED] + waiting) if task]
    more = len(running) + count - len(rows)
    listing = lines(bold(words("status.heading")), *rows, words("status.more", count=more) if more else "")
    message.answer(listing if rows else words("status.none"))


def _line(message: Message, task: Task) -> str:
    status = message.words("status.approval" if task.awaits_approval else f"status.{task.status}")
    if not task.is_relay:
        status = message.words(
            "status.with_agent", status=status, agent=message.words(f"meeting.name.{task.procedure}")
        )
    elif task.agent and task.status.is_open:
        status = message.words("status.with_agent", status=status, agent=task.agent.capitalize())
    return message.words("status.line", task=task.id, status=status, title=task.title)


FEATURE = Feature(
    commands={
        Verb("status", "tasks", Takes.ANY_TASK): _status,
        Verb("cancel", "tasks", Takes.TASK): _cancel,
        Verb("retry", "tasks", Takes.TASK): _retry,
        Verb("help", "tasks", Takes.NOTHING): _help,
        Verb("start", None, Takes.NOTHING): _start,
    },
    on_tick=[hand_on_strays],
)
