"""Chats, the people in them, and what they send."""

from typing import Literal

from protocol.attachments import Attachment
from protocol.record import Fixed, Free, Record

_FIRST_SUPERGROUP = -1_000_000_000_000
_UNSEEN = ("voice", "audio", "video", "video_note", "live_photo", "animation")


class Chat(Record):
    id: int
    was: int | None = None  # its id before it became a supergroup

    @property
    def ids(self) -> tuple[int, ...]:
        return (self.id,) if self.was is None else (self.id, self.was)

    @property
    def key(self) -> int:
        """The id that its data is stored under, which an upgrade does not change."""
        return self.ids[-1]

    @property
    def is_private(self) -> bool:
        return self.id > 0

    @property
    def can_be_upgraded(self) -> bool:
        return _FIRST_SUPERGROUP < self.id < 0


GENERAL = 1  # the topic that links and other programs name so, and that a post names by having none
SCRIPTS = -1  # as the id of whoever asks through `passto ask`: anonymous, and so no operator


class Person(Record):
    id: int  # a chat's id, so negative, for an anonymous admin or a channel
    name: Free
    is_bot: bool = False

    @property
    def is_anonymous(self) -> bool:
        return self.id < 0


class Place(Record):
    """A message, as one account knows it."""

    account: Fixed
    chat: int
    message: int

    @property
    def is_shared(self) -> bool:
        """Only a supergroup gives a message the same id for every account."""
        return self.chat <= _FIRST_SUPERGROUP

    def id_for(self, account: str, chat: int) -> int | None:
        return self.message if chat == self.chat and (self.is_shared or account == self.account) else None


class Quoted(Record):
    """The message that a reply points at."""

    message: int  # 0 where it is in another chat or topic
    author: Person  # of a forward, or of a message in another chat: who first wrote it, with the id 0
    text: Free  # all of it, with a description of what is not text
    excerpt: Free = ""  # the part that the member picked out
    attachment: Attachment | None = None
    album: Fixed | None = None


class Said(Record):
    kind: Literal["said"] = "said"
    place: Place
    topic: int | None = None
    date: int
    sender: Person
    text: Free  # only the sender's words, with code spans in backticks, and a rich message as Markdown
    spoken: Free = (
        ""  # heard in a recording. They count as the sender's words, but hold no mention or command
    )
    described: Free = ""  # what is not text, put into words for a model
    emoji: Free = ""  # of a sticker or a dice, where the message holds nothing else
    unreadable: Fixed = ""  # the Bot API's name for content that is neither read nor described, or "unknown"
    medium: Fixed = ""  # the Bot API's name for what it holds besides words
    length: int = 0  # of a plain text as it was delivered, in UTF-16 units
    reply_to: Quoted | None = None
    edited: bool = False
    forwarded: bool = False
    author: Free = ""  # who first wrote a forward
    attachment: Attachment | None = None
    album: Fixed | None = None
    locale: Fixed = ""  # of the sender's app
    title: Free = ""  # of the group

    @property
    def may_be_split(self) -> bool:
        """An app cuts a long paste at the best break after half of a message's 4,096 units."""
        return self.length >= 2048

    @property
    def unread(self) -> str:
        """The Bot API's name for a part that no agent can take in."""
        return self.unreadable or (self.medium if self.medium in _UNSEEN else "")

    @property
    def is_readable(self) -> bool:
        return bool(self.text or ((self.described or self.attachment) and self.medium not in _UNSEEN))


class Pressed(Record):
    kind: Literal["pressed"] = "pressed"
    place: Place
    sender: Person
    query: Fixed
    data: Fixed


class Joined(Record):
    """The Router was added to a group."""

    kind: Literal["joined"] = "joined"
    chat: int
    title: Free
    by: Person
    locale: Fixed = ""


class Bar(Record):
    """What keeps a bot from posting in a group, on Telegram's side."""

    how: Literal["removed", "muted"]
    until: float | None = None


class Upgraded(Record):
    """A group became a supergroup, and has a new id."""

    kind: Literal["upgraded"] = "upgraded"
    old: int
    new: int
