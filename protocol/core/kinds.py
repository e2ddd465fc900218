"""How a procedure declares itself."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import ClassVar, Generic, TypeVar

from protocol.core.journal import Answerer, Blocked, Opening, Result, Returned, Unplayable, replay
from protocol.core.steps import Edition, Procedure
from protocol.grammar import Vocabulary
from protocol.record import Fixed, Record


class State(Record):
    """All that a round needs of the rounds before it."""

    task: Fixed = ""  # the engine gives it


S = TypeVar("S", bound=State)


@dataclass(frozen=True)
class Kind(Generic[S]):
    """docs/procedures.md says when the revision goes up."""

    name: str  # stored with each task
    revision: int  # that a new round is played by
    state: type[S]
    play: Callable[[S], Procedure[S | None]]  # one round. Gives the next round's state, or None at the end
    takes_replies: bool = field(default=True, kw_only=True)  # else a reply to its post is plain talk

    is_meeting: ClassVar[bool] = False

    def replay(
        self,
        opening: Opening,
        known: Vocabulary,
        results: Mapping[str, Result],
        answer: Answerer = lambda _: None,
    ) -> Returned[S | None] | Blocked:
        if opening.revision > self.revision:
            raise Unplayable(f"{self.name} has revision {opening.revision} only in a later release")
        procedure = self.play(self.state.model_validate(opening.state))
        return replay(procedure, Edition(opening.revision, known), results, answer)
