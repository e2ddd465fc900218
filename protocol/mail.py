"""What people send to a task that is under way."""

from enum import StrEnum
from typing import Literal

from protocol.attachments import Attachment
from protocol.chat import Person, Place
from protocol.citation import Citations
from protocol.history import Precedent
from protocol.record import Fixed, Free, Record
from protocol.team import Terms


class Wish(StrEnum):
    REPLY = "reply"
    CHOICE = "choice"  # a button, named in the text
    CANCEL = "cancel"
    RETRY = "retry"


class Remark(Record):
    by: Free
    text: Free
    forwarded_by: Free = ""


class Scheduled(Record):
    """Marks a request that a schedule made."""

    id: Fixed
    last: Remark | None = None  # the result of its last run


class Letter(Record):
    wish: Wish
    sender: Person
    at: float
    terms: Terms  # as they stood when it came
    text: Free = ""
    place: Place | None = None
    to: Fixed | None = None  # an agent's name
    deadline: float | None = None  # seconds from now
    budget: float | None = None
    deliverable: Free | None = None
    repository: Fixed | None = None
    from_operator: bool = False
    on_offer: bool = False  # it replies to the card whose buttons are live
    spoken: bool = False  # its words may be misheard, so they confirm nothing
    attachments: tuple[Attachment, ...] = ()  # its own, and those of the message that it replies to
    album: Fixed | None = None
    quoted: Remark | None = None  # the message that it replies to, where that is not this task's
    talk: tuple[Remark, ...] = ()  # what was said in the topic before a new request
    rules: Citations = ()  # of the group's memory, that bear on it
    precedents: tuple[Precedent, ...] = ()
    recent: tuple[Free, ...] = ()  # a line for each of the topic's last tasks
    follows: bool = False  # a file or a forward that came in the seconds after its sender's request
    forward: Remark | None = None  # is material, so it is never in the text
    scheduled: Scheduled | None = None

    def corrects(self, agent: str | None) -> bool:
        """Whether that agent can take it in while it works. New terms need a dispatch of their own."""
        return (
            self.wish is Wish.REPLY
            and self.to == agent
            and not (self.deadline or self.budget or self.deliverable or self.repository)
        )


class Mail(Record):
    """The letters that came since the task last looked."""

    kind: Literal["mail"] = "mail"
    at: float
    letters: tuple[Letter, ...] = ()
