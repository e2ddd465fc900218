"""A task's journal, and the replay of a procedure over it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Generic, Literal, TypeVar

from pydantic import Field, JsonValue

from protocol.attachments import Received
from protocol.failure import Failure
from protocol.mail import Mail
from protocol.record import Record
from protocol.steps import Found, Procedure, Sent, Step, Together
from protocol.tools import ToolResult
from protocol.turn import Answer

T = TypeVar("T")


class Opening(Record):
    """Starts a round, with all that the procedure needs of earlier ones. A replay begins at the last."""

    kind: Literal["opening"] = "opening"
    state: dict[str, JsonValue]


Result = Annotated[
    Opening | Answer | ToolResult | Received | Sent | Mail | Found | Failure, Field(discriminator="kind")
]


class Entry(Record):
    step: str
    at: float
    agent: str | None = None  # that carried it out
    result: Result


@dataclass(frozen=True)
class Returned(Generic[T]):
    value: T


@dataclass(frozen=True)
class Blocked:
    steps: list[Step[Any]]


Answerer = Callable[[Step[Any]], Result | None]


def replay(
    procedure: Procedure[T], results: Mapping[str, Result], answer: Answerer = lambda _: None
) -> Returned[T] | Blocked:
    """Runs a procedure as far as the journal, or else `answer`, has results for its steps."""
    result: object = None
    while True:
        try:
            step = procedure.send(result)
        except StopIteration as end:
            return Returned(end.value)
        if isinstance(step, Together):
            branches = [replay(branch, results, answer) for branch in step.procedures]
            if blocked := [
                step for branch in branches if isinstance(branch, Blocked) for step in branch.steps
            ]:
                return Blocked(blocked)
            result = [branch.value for branch in branches if isinstance(branch, Returned)]
        elif step.name in results:
            result = results[step.name]
        elif (result := answer(step)) is None:
            return Blocked([step])
