"""All that a procedure can ask the engine to do.

A procedure is a generator: `result = yield from Step(name, ...)`. The name is unique within one run of it,
and the result is journaled under that name. A procedure is replayed often and a step is carried out once,
so a step holds its card as a function.
"""

from collections.abc import Callable, Generator, Sequence
from dataclasses import KW_ONLY, dataclass
from enum import StrEnum
from typing import Any, Generic, Literal, TypeAlias, TypeVar

from pydantic import JsonValue

from protocol.card import Card
from protocol.chat import Place
from protocol.failure import Failure
from protocol.mail import Mail
from protocol.record import Record
from protocol.spend import Spend
from protocol.turn import Answer
from protocol.wording import Words

T = TypeVar("T")
Procedure: TypeAlias = Generator["Step[Any]", Any, T]


@dataclass(frozen=True)
class Step(Generic[T]):
    name: str

    def __iter__(self) -> Procedure[T]:
        result: T = yield self
        return result


class Sent(Record):
    kind: Literal["sent"] = "sent"
    place: Place | None = None  # None where nobody knows whether it arrived
    file: str | None = None


@dataclass(frozen=True)
class Post(Step[Sent | Failure]):
    agent: str  # whose account posts
    card: Callable[[Words], Card]
    _: KW_ONLY
    about: str | None = None  # the agent that gets the replies to it
    reply_to: Place | None = None
    choices: tuple[str, ...] = ()  # buttons; a press comes back as a letter
    deadline: float | None = None  # from then on, it no longer waits for an account that is offline
    # An ACK announces work: it is dropped on a cancel or at the deadline, and is never sent twice.
    announces: bool = False
    # Where it is unknown whether the post arrived, it is edited into this message instead of sent again.
    ack: Place | None = None


@dataclass(frozen=True)
class Progress:
    """Where a group sees that a model is at work."""

    account: str
    ack: Place | None = None
    card: Callable[[Words], Card] | None = None  # the ACK's


class Repair(Record):
    answer: str
    problems: tuple[str, ...]
    cut_off: bool


@dataclass(frozen=True)
class Think(Step[Answer | Failure]):
    agent: str
    template: str  # the name of a prompt file
    facts: Record  # what that file is filled with
    _: KW_ONLY
    schema: dict[str, JsonValue]
    deadline: float
    budget: Spend  # what is left
    progress: Progress | None = None
    repair: Repair | None = None
    fallback: bool = False  # ask the agent's fallback model, if it has one


@dataclass(frozen=True)
class Listen(Step[Mail]):
    """Takes the letters that came meanwhile, and does not wait for any."""


class Status(StrEnum):
    RUNNING = "running"
    WAITING = "waiting"
    PARKED = "parked"  # the Router cannot post
    FINISHED = "finished"
    FAILED = "failed"
    CANCELLED = "cancelled"
    LAPSED = "lapsed"

    @property
    def is_open(self) -> bool:
        return self in (Status.RUNNING, Status.WAITING, Status.PARKED)

    @property
    def expires(self) -> bool:
        """Nothing more happens by itself, so the task is kept only for `limits.retention`."""
        return self not in (Status.RUNNING, Status.WAITING)


@dataclass(frozen=True)
class Wait(Step[Mail]):
    """Rests until a letter comes, or gives empty mail at `until`."""

    status: Status
    until: float | None = None
    trouble: Failure | None = None  # the operators are told of it


@dataclass(frozen=True)
class Together(Step[list[T]]):
    """Runs procedures at once. Their results come in the order given, whichever ends first."""

    procedures: Sequence[Procedure[T]]
