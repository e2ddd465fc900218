"""The engine's record of a task: where it stands, beside the journal that says how it got there."""

from pydantic import BaseModel

from protocol.chat import Chat, Person, Place
from protocol.mail import Letter
from protocol.record import Record
from protocol.steps import Audience, Status
from protocol.team import Language

_CHORES = ("learn", "forget", "outcome", "reform")  # they look after memory and the ledger


class Pending(Record):
    """A step that a worker has been given."""

    step: str
    agent: str
    about: str | None = None


class Offer(Record):
    """The buttons that may still be pressed."""

    order: str
    choices: tuple[str, ...]
    audience: Audience = Audience.MEMBERS
    until: float | None = None
    place: Place | None = None


class Task(BaseModel):
    id: str
    procedure: str
    version: int
    chat: Chat
    topic: int | None = None
    language: Language
    requester: Person
    title: str
    excerpt: str = ""  # more of the request than the title, for the console's search
    created: float

    status: Status = Status.RUNNING
    since: float  # when it got that status
    agent: str | None = None  # that works on it, or did last
    ended: bool = False  # its procedure has returned, so it takes no more letters
    broken: bool = False  # it cannot be replayed

    round: int = 0  # where in the journal the last opening is
    length: int = 0  # of the journal
    orders: int = 0  # how many it has placed
    pending: dict[str, Pending] = {}  # by order
    progress: str | None = None  # the order that edits its ACK
    asks: bool = False  # a question of its own is open
    offer: Offer | None = None
    replies: int = 0  # that came in this round
    mailbox: list[Letter] = []
    offline: list[str] = []  # agents that the group was told are offline

    @property
    def awaits_an_answer(self) -> bool:
        return self.asks or self.offer is not None or (self.status is Status.WAITING and not self.is_relay)

    @property
    def is_relay(self) -> bool:
        return self.procedure == "relay"

    @property
    def is_meeting(self) -> bool:
        return not self.is_relay and self.procedure not in _CHORES
