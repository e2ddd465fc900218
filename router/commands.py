"""The slash commands."""

from protocol.grammar import Command, Verb
from protocol.mail import Wish
from protocol.steps import Audience, Status
from protocol.task import Task
from protocol.text import bold, lines
from router import (
    councils,
    forgetting,
    ledger,
    ledger_outcomes,
    meeting_errands,  # noqa: F401  (registers its errands)
    meetings,
    memory,
    memory_errands,  # noqa: F401
    trials,
)
from router.usage import usage
from router.visit import Refusal, Visit

_LISTED = 15  # running tasks, and as many waiting ones


def obey(visit: Visit, command: Command) -> None:
    match command.verb:
        case Verb.STATUS:
            _status(visit, command)
        case Verb.CANCEL:
            task = _own_task(visit, command)
            if not task.status.is_open:
                raise Refusal("refusal.not_open", task=task.id, status=visit.words(f"status.{task.status}"))
            visit.deliver(task, visit.letter(Wish.CANCEL, command.parameters, task.language))
        case Verb.RETRY:
            task = _own_task(visit, command)
            if task.status not in (Status.FAILED, Status.CANCELLED, Status.PARKED):
                raise Refusal(
                    "refusal.not_stopped", task=task.id, status=visit.words(f"status.{task.status}")
                )
            visit.deliver(
                task, visit.letter(Wish.RETRY, command.parameters, task.language, meeting=task.is_meeting)
            )
        case Verb.DISPUTE | Verb.MEETING | Verb.EXPLORE | Verb.REVIEW | Verb.HEARING | Verb.DEBATE:
            meetings.call(visit, command)
        case Verb.TRIAL:
            trials.call(visit, command)
        case Verb.COUNCIL:
            councils.call(visit, command)
        case Verb.LEDGER:
            ledger.ledger(visit, command)
        case Verb.DUE:
            ledger.due(visit)
        case Verb.OUTCOME:
            ledger_outcomes.outcome(visit, command)
        case Verb.SCORE:
            ledger.score(visit, command)
        case Verb.HEALTH:
            ledger.health(visit)
        case Verb.MINUTES:
            meetings.minutes(visit, command)
        case Verb.VERSION:
            meetings.version(visit, command)
        case Verb.LEARN:
            memory.learn(visit, command)
        case Verb.FORGET:
            forgetting.forget(visit, command)
        case Verb.MEMORY:
            memory.show(visit, command)
        case Verb.USAGE:
            visit.answer(usage(visit))
        case Verb.HELP | Verb.START:
            agents = ", ".join(f"@{agent.label}" for agent in visit.cx.team.workers)
            visit.answer(visit.words("help", mention=visit.mention, agents=agents))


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
    if task.is_meeting:
        status = visit.words(
            "status.with_agent", status=status, agent=visit.words(f"meeting.name.{task.procedure}")
        )
    elif task.agent and task.status.is_open:
        status = visit.words("status.with_agent", status=status, agent=task.agent.capitalize())
    return visit.words("status.line", task=task.id, status=status, title=task.title)
