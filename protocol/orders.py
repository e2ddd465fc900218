"""What the engine asks of a worker. An order holds all that any process of that worker needs."""

from enum import StrEnum
from typing import Annotated, Literal

from pydantic import Field

from protocol.attachments import Attachment
from protocol.card import Card
from protocol.chat import Chat, Person, Place
from protocol.record import Fixed, Free, Record
from protocol.repositories import Base
from protocol.spend import Spend
from protocol.team import Language
from protocol.text import Text
from protocol.tools import Effect, Picture, ToolCall, Workspace
from protocol.turn import Prompt


class Lane(StrEnum):
    """Each is a queue of its own, so that a post never waits behind a model call."""

    POST = "post"
    GESTURE = "gesture"
    THINK = "think"
    BACKLOG = "backlog"  # the model calls of a group that already has many


class Button(Record):
    label: Fixed
    data: Fixed


class Send(Record):
    kind: Literal["send"] = "send"
    card: Card
    topic: int | None = None
    needs_topic: bool = False
    reply_to: Place | None = None
    buttons: tuple[Button, ...] = ()
    gives_way: bool = False  # to the posts of relay tasks, where the chat's pace is short
    urgent: bool = False  # it goes before all others there
    refused: tuple[Person, ...] = ()  # whom a refusal is for; those that wait with the same card go as one
    resent: bool = False  # an earlier order may have posted the same
    # What to do where an earlier try may have arrived: give up, edit into the ACK, else resend with a mark.
    once: bool = False
    ack: Place | None = None


class React(Record):
    kind: Literal["react"] = "react"
    place: Place


class ShowTyping(Record):
    kind: Literal["typing"] = "typing"
    topic: int | None = None


class Edit(Record):
    """Takes a message's buttons away, and replaces its text if one is given."""

    kind: Literal["edit"] = "edit"
    place: Place
    text: Text | None = None
    is_caption: bool = False
    is_final: bool = False  # it is how the card stays, so it waits for room and is tried again


class PopUp(Record):
    kind: Literal["pop_up"] = "pop_up"
    query: Fixed
    text: Fixed


class Watchers(Record):
    """Where to show that a model is at work."""

    account: Fixed
    topic: int | None = None
    ack: Place | None = None
    ack_text: Text | None = None


class Call(Record):
    kind: Literal["call"] = "call"
    prompt: Prompt
    budget: Spend
    model: Fixed | None = None
    fallback: bool = False
    tools: Effect | None = None
    pictures: Workspace = {}
    scans: tuple[Picture, ...] = ()


class RunTool(Record):
    kind: Literal["run_tool"] = "run_tool"
    call: ToolCall
    workspace: Workspace
    base: Base | None = None
    approved: bool = False
    budget: Spend = Spend()


class Download(Record):
    kind: Literal["download"] = "download"
    attachments: tuple[Attachment, ...]
    album: Fixed | None = None
    taken: tuple[Free, ...] = ()
    held: int = 0  # bytes in the workspace
    short: int


class Transcribe(Record):
    kind: Literal["transcribe"] = "transcribe"
    recording: Attachment
    slot: Fixed  # where its message is held
    budget: Spend


class Sift(Record):
    """Looks for a phrase in a task's files, and may take it out. Gives `Sifted`."""

    kind: Literal["sift"] = "sift"
    task: Fixed
    digests: tuple[Fixed, ...]
    spoiled: tuple[Fixed, ...]  # those whose text is known to have it
    words: Free
    removes: bool


class Export(Record):
    """Stores the group's memory and ledger as one file. Gives `Stock`."""

    kind: Literal["export"] = "export"


Gesture = React | ShowTyping | Edit | PopUp
Legwork = Sift | Export  # for an errand


class Order(Record):
    id: Fixed
    agent: Fixed
    lane: Lane
    chat: Chat
    language: Language
    work: Annotated[
        Send | Gesture | Call | RunTool | Download | Transcribe | Legwork, Field(discriminator="kind")
    ]
    task: Fixed | None = None  # that waits for the result
    step: Fixed | None = None
    expires: float | None = None  # it is not started after this
    during: Fixed | None = None  # another order; this one is dropped once that is settled
    watchers: Watchers | None = None
    since: float = 0  # when its work was asked for; the oldest is posted first
    overtakes: Fixed | None = None  # an ACK's order, which is dropped if it is still unsent

    @property
    def holder(self) -> str:
        """The task whose files it may read."""
        file = self.work.card.file if isinstance(self.work, Send) else None
        return self.task or (file and file.task) or ""

    @property
    def is_irrevocable(self) -> bool:
        """A try at it cannot be taken back, so it is neither cut short nor simply repeated."""
        return isinstance(self.work, Send | Gesture) or (
            isinstance(self.work, RunTool) and self.work.approved
        )
