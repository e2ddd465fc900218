"""The slash commands."""

from collections.abc import Callable, Mapping

from protocol.grammar import Command, Verb
from protocol.mail import Wish
from protocol.steps import Audience, Status
from protocol.task import Task
from protocol.text import bold, lines
from router.desk.visit import Refusal, Visit
from router.ledger import commands as ledger
from router.ledger import outcomes
from router.meetings import commands as meetings
from router.meetings import councils, trials
from router.memory import commands as memory
from router.memory import forgetting
from router.operating.usage import usage

_LISTED = 15  # running tasks, and as many waiting ones


def obey(visit: Visit, command: Command) -> None:
    COMMANDS[command.verb](visit, command)


def _cancel(visit: Visit, command: Command) -> None:
    task = _own_task(visit, command)
    if not task.status.is_open:
        raise Refusal("refusal.not_open", task=task.id, status=visit.words(f"status.{task.status}"))
    visit.deliver(task, Wish.CANCEL, command.parameters)


def _retry(visit: Visit, command: Command) -> None:
    task = _own_task(visit, command)
    if task.status not in (Status.FAILED, Status.CANCELLED, Status.PARKED):
        raise Refusal("refusal.not_stopped", task=task.id, status=visit.words(f"status.{task.status}"))
    visit.deliver(task, Wish.RETRY, command.parameters)


def _help(visit: Visit, _: Command) -> None:
    agents = ", ".join(f"@{agent.label}" for agent in visit.cx.team.workers)
    visit.answer(visit.words("help", mention=visit.cx.mention, agents=agents))


def _own_task(visit: Visit, command: Command) -> Task:
    task = visit.task_meant(command.parameters)
    if task is None:
        raise Refusal("refusal.which_task", command=f"/{command.verb}")
    if task.requester.id != visit.said.sender.id and not visit.from_operator:
        raise Refusal("refusal.not_yours", task=task.id)
    return task


def _status(visit: Visit, command: Command) -> None:
    if task := visit.task_meant(command.parameters):
        visit.answer(_line(visit, task))
        return
    tasks, words = visit.cx.store.tasks, visit.words
    running = sorted(tasks.running(visit.chat), key=lambda task_id: int(task_id[1:]))
    waiting, count = tasks.waiting(visit.chat, _LISTED)
    rows = [_line(visit, task) for task in map(tasks.get, running[:_LISTED] + waiting) if task]
    more = len(running) + count - len(rows)
    listing = lines(bold(words("status.heading")), *rows, words("status.more", count=more) if more else "")
    visit.answer(listing if rows else words("status.none"))


def _line(visit: Visit, task: Task) -> str:
    wants_approval = task.offer and task.offer.audience is Audience.OPERATORS
    status = visit.words("status.approval" if wants_approval else f"status.{task.status}")
    if not task.is_relay:
        status = visit.words(
            "status.with_agent", status=status, agent=visit.words(f"meeting.name.{task.procedure}")
        )
    elif task.agent and task.status.is_open:
        status = visit.words("status.with_agent", status=status, agent=task.agent.capitalize())
    return visit.words("status.line", task=task.id, status=status, title=task.title)


_MEETINGS = (Verb.DISPUTE, Verb.MEETING, Verb.EXPLORE, Verb.REVIEW, Verb.HEARING, Verb.DEBATE)
COMMANDS: Mapping[Verb, Callable[[Visit, Command], None]] = {
    Verb.STATUS: _status,
    Verb.CANCEL: _cancel,
    Verb.RETRY: _retry,
    Verb.USAGE: lambda visit, _: visit.answer(usage(visit)),
    Verb.HELP: _help,
    Verb.START: _help,
    **dict.fromkeys(_MEETINGS, meetings.call),
    Verb.COUNCIL: councils.call,
    Verb.TRIAL: trials.call,
    Verb.MINUTES: meetings.minutes,
    Verb.VERSION: meetings.version,
    Verb.LEDGER: ledger.ledger,
    Verb.DUE: lambda visit, _: ledger.due(visit),
    Verb.OUTCOME: outcomes.outcome,
    Verb.SCORE: ledger.score,
    Verb.HEALTH: lambda visit, _: ledger.health(visit),
    Verb.LEARN: memory.learn,
    Verb.MEMORY: memory.show,
    Verb.FORGET: forgetting.forget,
}
