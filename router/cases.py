"""Looks into a relay task from outside it."""

from typing import cast

from protocol.core.journal import Blocked, Opening
from protocol.core.steps import Think, Wait
from protocol.relay.case import Case
from protocol.relay.procedure import Briefing
from protocol.task import Task
from router.context import Context


def case_of(cx: Context, task: Task) -> Case:
    """What it knows by now. While a post is on its way, what it knew when its round opened."""
    entries = cx.store.tasks.journal(task.id, task.round)
    state = cx.abilities.replay(task, entries)
    match state.steps if isinstance(state, Blocked) else ():
        case [Wait(state=Case() as case)] | [Think(facts=Briefing(case=case))]:
            return case
    return Case.model_validate(cast(Opening, entries[0].result).state)
