"""What a procedure may ask of the config and the store. A runner answers the type of its first argument."""

from collections.abc import Mapping
from typing import get_type_hints

from protocol.record import Record
from router.context import Runner
from router.ledger import outcomes
from router.meetings import councils
from router.meetings import errands as meetings
from router.memory import errands as memory
from router.memory import forgetting

_RUNNERS: tuple[Runner, ...] = (
    meetings.take_floor,
    meetings.read_policy,
    meetings.archive,
    meetings.save_version,
    meetings.enter,
    meetings.hand_over,
    meetings.raise_dispute,
    councils.name_experts,
    outcomes.conclude,
    outcomes.explain,
    outcomes.reseat,
    memory.suggest_rule,
    memory.near,
    memory.note,
    memory.settle,
    memory.unsay,
    memory.retract,
    forgetting.sweep,
    forgetting.at_work,
    forgetting.repeal,
    forgetting.back_up,
    forgetting.wipe,
    forgetting.rewrite,
)
ERRANDS: Mapping[type[Record], Runner] = {
    next(iter(get_type_hints(runner).values())): runner for runner in _RUNNERS
}
