"""A task's journal, and the replay of a procedure over it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Generic, Literal, TypeVar

from pydantic import Field

from protocol.attachments import Received
from protocol.core.steps import Consult, Edition, Found, Procedure, Sent, Step, Together
from protocol.failure import Failure
from protocol.mail import Mail
from protocol.record import Fixed, Packed, Record
from protocol.team import ENGLISH, Language
from protocol.tools import ToolResult
from protocol.turn import Answer

T = TypeVar("T")


class Opening(Record):
    """Starts a round, with all that the procedure needs of earlier ones. A replay begins at the last."""

    kind: Literal["opening"] = "opening"
    state: Packed
    revision: int = 1
    language: Language = ENGLISH  # whose words are understood, beside those that every round knows


Result = Annotated[
    Opening | Answer | ToolResult | Received | Sent | Mail | Found | Failure, Field(discriminator="kind")
]


class Entry(Record):
    step: Fixed
    at: float
    agent: Fixed | None = None  # that carried it out
    result: Result


@dataclass(frozen=True)
class Returned(Generic[T]):
    value: T


@dataclass(frozen=True)
class Blocked:
    steps: list[Step[Any]]


Answerer = Callable[[Step[Any]], Result | None]


class Unplayable(Exception):
    """The procedure is not the one that wrote the journal."""


def replay(
    procedure: Procedure[T],
    edition: Edition,
    results: Mapping[str, Result],
    answer: Answerer = lambda _: None,
) -> Returned[T] | Blocked:
    """Runs a procedure as far as the journal, and then `answer`, has results for its steps.

    No new step is answered unless the whole journal was read.
    """

    def new(step: Step[Any]) -> Result | None:
        if step.name in named:
            raise Unplayable(f"two steps of one round are named {step.name!r}")
        if result := answer(step):
            named.add(step.name)
        return result

    branch, unread, named = _Branch(procedure, edition), dict(results), set(results)
    branch.advance(lambda step: unread.pop(step.name, None))
    if unread:
        raise Unplayable(f"the procedure never asked for {', '.join(map(repr, unread))}")
    return branch.advance(new)


class _Branch(Generic[T]):
    """A procedure, and where it stands."""

    def __init__(self, procedure: Procedure[T], edition: Edition) -> None:
        self._procedure, self._edition = procedure, edition
        self._send(None)

    def advance(self, answer: Answerer) -> Returned[T] | Blocked:
        while isinstance(step := self._at, Step):
            if isinstance(step, Together):
                ends = [branch.advance(answer) for branch in self._branches]
                if blocked := [step for end in ends if isinstance(end, Blocked) for step in end.steps]:
                    return Blocked(blocked)
                self._send([end.value for end in ends if isinstance(end, Returned)])
            elif result := self._edition if isinstance(step, Consult) else answer(step):
                self._send(result)
            else:
                return Blocked([step])
        return step

    def _send(self, result: object) -> None:
        try:
            self._at: Step[Any] | Returned[T] = self._procedure.send(result)
        except StopIteration as end:
            self._at = Returned(end.value)
        if isinstance(self._at, Together):
            self._branches = [_Branch(each, self._edition) for each in self._at.procedures]
