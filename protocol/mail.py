"""What people send to a task that is under way."""

from enum import StrEnum
from typing import Literal

from protocol.chat import Person, Place
from protocol.record import Record
from protocol.team import Terms


class Wish(StrEnum):
    REPLY = "reply"
    CHOICE = "choice"  # a button, named in the text
    CANCEL = "cancel"
    RETRY = "retry"


class Letter(Record):
    wish: Wish
    sender: Person
    at: float
    terms: Terms  # as they stood when it came
    text: str = ""
    place: Place | None = None
    to: str | None = None  # an agent's name
    deadline: float | None = None  # seconds from now
    budget: float | None = None
    deliverable: str | None = None


class Mail(Record):
    """The letters that came since the task last looked."""

    kind: Literal["mail"] = "mail"
    at: float
    letters: tuple[Letter, ...] = ()
