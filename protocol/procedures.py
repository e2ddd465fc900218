"""The procedures that the engine knows."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar

from protocol.journal import Answerer, Blocked, Opening, Result, Returned, replay
from protocol.meetings.board.procedure import board
from protocol.meetings.board.state import Board
from protocol.meetings.council.outcome import LookBack, look_back
from protocol.meetings.council.procedure import council
from protocol.meetings.council.reform import Reform, reform
from protocol.meetings.council.state import Council
from protocol.meetings.debate.procedure import debate
from protocol.meetings.debate.state import Debate
from protocol.meetings.deciding import hold
from protocol.meetings.dispute import Dispute, dispute
from protocol.meetings.trial.procedure import trial
from protocol.meetings.trial.state import Trial
from protocol.memory.forgetting import Forgetting, forget
from protocol.memory.learning import Learning, learn
from protocol.record import Record
from protocol.relay.case import Case
from protocol.relay.procedure import relay
from protocol.steps import Procedure

State = TypeVar("State", bound=Record)


@dataclass(frozen=True)
class Kind(Generic[State]):
    version: int  # goes up with any change that would send an old journal down another path
    state: type[State]
    play: Callable[[State], Procedure[State | None]]  # returns the next round's state, or None at the end

    def replay(
        self, opening: Opening, results: Mapping[str, Result], answer: Answerer = lambda _: None
    ) -> Returned[State | None] | Blocked:
        return replay(self.play(self.state.model_validate(opening.state)), results, answer)


PROCEDURES: Mapping[str, Kind[Any]] = {
    "relay": Kind(1, Case, relay),
    "council": Kind(1, Council, partial(hold, council)),
    "outcome": Kind(1, LookBack, look_back),
    "reform": Kind(1, Reform, reform),
    "dispute": Kind(1, Dispute, partial(hold, dispute)),
    **dict.fromkeys(("meeting", "explore", "review", "hearing"), Kind(1, Board, partial(hold, board))),
    "forget": Kind(1, Forgetting, forget),
    "learn": Kind(1, Learning, learn),
    "debate": Kind(1, Debate, partial(hold, debate)),
    "trial": Kind(1, Trial, partial(hold, trial)),
}
