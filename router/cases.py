"""Looks into a relay task from outside it."""

from protocol.journal import Blocked, Opening
from protocol.procedures import PROCEDURES
from protocol.relay.case import Case
from protocol.relay.procedure import Briefing
from protocol.steps import Think, Wait
from protocol.task import Task
from router.context import Context


def case_of(cx: Context, task: Task) -> Case:
    """What it knows by now. While a post is on its way, what it knew when its round opened."""
    entries = cx.store.tasks.journal(task.id, task.round)
    opening = next(entry.result for entry in entries if isinstance(entry.result, Opening))
    state = PROCEDURES[task.procedure].replay(opening, {entry.step: entry.result for entry in entries})
    match state.steps if isinstance(state, Blocked) else ():
        case [Wait(state=Case() as case)] | [Think(facts=Briefing(case=case))]:
            return case
    return Case.model_validate(opening.state)
