"""All that a procedure can ask the engine to do.

A procedure is a generator: `result = yield from Step(name, ...)`. The name is unique within one run of it,
and the result is journaled under that name. A procedure is replayed often and a step is carried out once,
so a step holds its card as a function.
"""

from collections.abc import Callable, Generator, Sequence
from dataclasses import KW_ONLY, dataclass, field
from enum import StrEnum
from typing import Any, Generic, Literal, TypeAlias, TypeVar

from protocol.attachments import SHORT, Attachment, Document, Received
from protocol.card import Card
from protocol.chat import Person, Place
from protocol.core.forms import Choices, Repair
from protocol.failure import Failure
from protocol.grammar import Vocabulary
from protocol.mail import Letter, Mail
from protocol.record import Fixed, Free, Packed, Record
from protocol.repositories import Base
from protocol.spend import Spend
from protocol.tools import Effect, ToolCall, ToolResult, Workspace
from protocol.turn import Answer, Exchange
from protocol.wording import Words

T = TypeVar("T")
Form = TypeVar("Form", bound=Record)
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
    text: Free = ""
    file: Free | None = None


class Audience(StrEnum):
    """Who may press a card's buttons."""

    MEMBERS = "members"
    DECIDERS = "deciders"  # the requester and the operators
    OPERATORS = "operators"

    def includes(self, letter: Letter, requester: Person) -> bool:
        if self is Audience.MEMBERS or letter.from_operator:
            return True
        return self is Audience.DECIDERS and letter.sender.id == requester.id


@dataclass(frozen=True)
class Post(Step[Sent | Failure]):
    agent: str  # whose account posts
    card: Callable[[Words], Card]
    _: KW_ONLY
    about: str | None = None  # the agent that gets the replies to it
    reply_to: Place | None = None
    choices: tuple[str, ...] = ()  # buttons; a press comes back as a letter
    audience: Audience = Audience.MEMBERS
    asks: bool = False  # it holds a question, which even a bare ok answers
    choices_until: float | None = None
    deadline: float | None = None  # from then on, it no longer waits for an account that is offline
    # An ACK announces work: it is dropped on a cancel or at the deadline, and is never sent twice.
    # One that has to wait for room gives a `Sent` with no place at once, and is dropped for the next post.
    announces: bool = False
    # Where it is unknown whether the post arrived, it is edited into this message instead of sent again.
    ack: Place | None = None
    resent: bool = False  # an earlier step may have posted the same
    needs_topic: bool = False  # it fails where the task's topic is not there, and does not go to General
    concludes: "Progress | None" = None  # the work that is over by now, and whose ACK must not say otherwise


@dataclass(frozen=True)
class Progress:
    """Where a group sees that a model is at work."""

    account: str
    ack: Place | None = None
    card: Callable[[Words], Card] | None = None  # the ACK's


@dataclass(frozen=True)
class News:
    """What members sent to an agent while it worked."""

    after: int  # how many turns with tools came before it
    letters: tuple[Letter, ...]
    received: Received
    overtaken: str = ""  # the answer that it had given by then


@dataclass(frozen=True)
class Think(Step[Answer | Failure]):
    agent: str
    template: str  # the name of a prompt file
    facts: Record  # what that file is filled with
    _: KW_ONLY
    form: type[Record]  # of the answer
    deadline: float
    budget: Spend  # what is left
    choices: Choices = field(default_factory=dict)  # for the form's schema
    progress: Progress | None = None
    model: str | None = None  # an entry of the config's models, in place of the agent's own
    tools: Effect | None = None  # offers the agent's tools, up to this effect
    turns: int = 8  # that may call them
    workspace: Workspace = field(default_factory=dict)
    base: Base | None = None  # that the workspace lies on
    opens: bool = False  # it may open one of the group's repositories
    documents: tuple[Document, ...] = ()  # attachments to show the model
    exchanges: tuple[Exchange, ...] = ()  # its turns with tools so far
    asker: Person | None = None  # whose words it works on, and where they stand
    reply_to: Place | None = None
    # The rest is for `ask` to set.
    must_answer: bool = False
    repairs: tuple[Repair, ...] = ()
    news: tuple[News, ...] = ()
    fallback: bool = False  # ask the model's fallback, if it has one


@dataclass(frozen=True)
class Use(Step[ToolResult | Failure]):
    agent: str
    call: ToolCall
    _: KW_ONLY
    workspace: Workspace
    deadline: float
    base: Base | None = None
    budget: Spend = field(default_factory=Spend)  # what is left, for a tool that costs money
    approved: bool = False
    progress: Progress | None = None


@dataclass(frozen=True)
class Receive(Step[Received | Failure]):
    """Fetches and reads attachments."""

    agent: str  # the account that heard them
    attachments: tuple[Attachment, ...]
    _: KW_ONLY
    album: str | None  # whose other parts are taken too
    deadline: float
    about: str | None = None  # the agent that they are for, which gets the replies meanwhile
    taken: tuple[str, ...] = ()  # paths that are in use
    held: int = 0  # bytes in the workspace
    short: int = SHORT  # a text up to this long comes back whole


class Found(Record):
    kind: Literal["found"] = "found"
    data: Packed


class Done(Record):
    """Answers an errand that only writes."""


class Started(Record):
    """Answers an errand that starts another task."""

    task: Fixed


@dataclass(frozen=True)
class Errand(Step[Form]):
    """Has the engine look something up or write something down, in the transaction that journals it."""

    request: Record
    form: type[Form]

    def __iter__(self) -> Procedure[Form]:
        found: Found = yield self
        return self.form.model_validate(found.data)


Work = Post | Think | Use | Receive  # the steps that a worker carries out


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
    state: Record | None = None  # what the procedure knows by now, for whoever looks into the task


@dataclass(frozen=True)
class Together(Step[list[T]]):
    """Runs procedures at once. Their results come in the order given, whichever ends first."""

    procedures: Sequence[Procedure[T]]


@dataclass(frozen=True)
class Edition:
    """The rules that a round began with, and is played by to its end."""

    revision: int
    vocabulary: Vocabulary


@dataclass(frozen=True)
class Consult(Step[Edition]):
    """Leaves no entry, so it may be added anywhere."""

    name: str = ""


def since(revision: int) -> Procedure[bool]:
    """Marks a change: `if (yield from since(2)):` is false in a round that began under an older revision."""
    return (yield from Consult()).revision >= revision


def vocabulary() -> Procedure[Vocabulary]:
    return (yield from Consult()).vocabulary
