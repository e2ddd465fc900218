"""The engine's record of a task: where it stands, beside the journal that says how it got there."""

from pydantic import BaseModel, computed_field

from protocol.chat import Chat, Person, Place
from protocol.core.steps import Audience, Status
from protocol.mail import Letter
from protocol.record import Fixed, Free, Record
from protocol.team import Language
from protocol.text import clip

SPOILED = 0  # as a task's version: /forget took out words that its journal needs

# The first release did not store whether a task is a meeting.
_FIRST_MEETINGS = ("dispute", "meeting", "explore", "review", "hearing", "debate", "council", "trial")


class Pending(Record):
    """A step that a worker has been given."""

    step: Fixed
    agent: Fixed
    about: Fixed | None = None
    recalled_until: float | None = None  # its worker was told to stop, and has until then to book the cost


class Offer(Record):
    """The buttons that may still be pressed."""

    order: Fixed
    choices: tuple[Fixed, ...]
    audience: Audience = Audience.MEMBERS
    until: float | None = None
    place: Place | None = None


class Task(BaseModel):
    id: Fixed
    procedure: Fixed
    version: int  # its round's revision, by which an older release knows to stop it; or SPOILED
    meeting: bool = False
    chat: Chat
    topic: int | None = None
    language: Language
    requester: Person
    excerpt: Free = ""  # the start of the request
    gist: Free = ""  # of a relay's latest result
    created: float
    schedule: Fixed | None = None  # that started it, or the task that it comes from

    status: Status = Status.RUNNING
    since: float  # when it got that status
    agent: Fixed | None = None  # that works on it, or did last
    ended: bool = False  # its procedure has returned, so it takes no more letters
    cancelling: bool = False  # its last letter was a cancel, which it may not have reached yet
    broken: bool = False  # it cannot be replayed

    round: int = 0  # where in the journal the last opening is
    length: int = 0  # of the journal
    orders: int = 0  # how many it has placed
    pending: dict[Fixed, Pending] = {}  # by order
    delegated: Fixed | None = None  # the order that an errand waits for
    progress: Fixed | None = None  # the order that edits its ACK
    ack: Fixed | None = None  # the order of its last ACK, which may wait for room while the task goes on
    asks: bool = False  # a question of its own is open
    offer: Offer | None = None
    replies: int = 0  # that came in this round
    mailbox: list[Letter] = []
    posted: list[Fixed] = []  # the digests of the stored files that its cards went out with
    offline: list[Fixed] = []  # agents that the group was told are offline

    @computed_field  # type: ignore[prop-decorator]  # stored, as the first release needs it
    @property
    def title(self) -> str:
        return clip(self.excerpt, 60)

    @property
    def is_at_work(self) -> bool:
        return self.status is Status.RUNNING or bool(self.pending)

    @property
    def is_cancelled(self) -> bool:
        return self.cancelling or self.status is Status.CANCELLED

    @property
    def awaits_approval(self) -> bool:
        return self.offer is not None and self.offer.audience is Audience.OPERATORS

    @property
    def awaits_an_answer(self) -> bool:
        return self.asks or self.offer is not None or (self.status is Status.WAITING and not self.is_relay)

    @property
    def is_relay(self) -> bool:
        return self.procedure == "relay"

    @property
    def is_meeting(self) -> bool:
        return self.meeting or self.procedure in _FIRST_MEETINGS
