"""What the Telegram stand-in knows: bots, messages, who hears which, and under what id."""

import mimetypes
import time
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from passto.rehearsal.telegram.entities import Entity
from passto.rehearsal.telegram.updates import Updates

Raw = dict[str, Any]

_FIRST_SUPERGROUP = -1_000_000_000_000
_FIRST_MESSAGE = 1001  # leaves the small numbers to topics, whose ids are message ids too
_MEDIA = {"animation", "audio", "document", "live_photo", "paid_media", "photo", "video", "voice"}
_ADMIN_RIGHTS = """can_be_edited is_anonymous can_manage_chat can_delete_messages can_manage_video_chats
    can_restrict_members can_promote_members can_change_info can_invite_users can_post_stories
    can_edit_stories can_delete_stories can_send_welcome_messages"""
_MEMBER_RIGHTS = """can_send_messages can_send_audios can_send_documents can_send_photos can_send_videos
    can_send_video_notes can_send_voice_notes can_send_polls can_send_other_messages can_react_to_messages
    can_add_web_page_previews can_edit_tag can_change_info can_invite_users can_pin_messages
    can_manage_topics"""


class File(NamedTuple):
    name: str
    content: bytes
    kind: str = "document"  # or voice, audio or video_note
    seconds: int = 0


class Button(NamedTuple):
    label: str
    data: str


@dataclass(eq=False)
class Bot:
    name: str
    id: int
    token: str = field(repr=False)  # change it to revoke the old one
    reads_all: bool
    joins_groups: bool = True
    manages_bots: bool = False
    manager: str | None = None  # the bot that may fetch its token
    polls: int = 0
    webhook: str = ""
    updates: Updates = field(default_factory=Updates, repr=False)
    commands: dict[str, dict[str, str]] = field(default_factory=dict)  # by language code; "" is for all
    files: dict[str, File] = field(default_factory=dict, repr=False)  # by the id that this bot was given
    standing: dict[int, Raw] = field(default_factory=dict)  # by group, where it is not a plain member

    @property
    def username(self) -> str:
        return f"{self.name}_bot"

    @property
    def user(self) -> Raw:
        return {"id": self.id, "is_bot": True, "first_name": self.name.title(), "username": self.username}

    def status(self, chat: int) -> str:
        return str(self.standing.get(chat, {}).get("status", "member"))

    def is_in(self, chat: int) -> bool:
        return self.status(chat) not in ("left", "kicked")

    def membership(self, chat: int) -> Raw:
        return {"user": self.user, "status": "member"} | self.standing.get(chat, {})


@dataclass(eq=False, repr=False)
class Message:
    chat: int
    sender: Raw
    versions: list[str]
    entities: list[Entity] = field(default_factory=list)
    bot: str | None = None
    to: str | None = None  # the bot that a private chat is with
    topic: int | None = None
    reply_to: "Message | None" = None
    file: File | None = None
    medium: str = "document"  # or photo or video: how its file was sent
    buttons: list[Button] = field(default_factory=list)
    last_buttons: list[Button] = field(default_factory=list)  # what a phone that lags still shows
    silent: bool = False
    deleted: bool = False
    reacted: dict[str, str] = field(default_factory=dict)  # by bot
    extra: Raw = field(default_factory=dict)
    meant_for: str | None = None  # the one bot that hears it in spite of privacy mode
    thread: "Message | None" = None  # where its chain of replies starts
    at: float = field(default_factory=time.monotonic)
    date: int = field(default_factory=lambda: int(time.time()))
    edit_date: int | None = None
    ids: dict[int, int] = field(default_factory=dict)  # by the supergroup or the bot that counts them

    @property
    def is_photo(self) -> bool:
        return self.medium == "photo"

    @property
    def text(self) -> str:
        return self.versions[-1]

    @property
    def reactions(self) -> list[str]:
        return list(self.reacted.values())

    def __repr__(self) -> str:
        first_line = self.text.partition("\n")[0]
        return f"<{self.bot or self.sender['id']} in {self.chat}: {first_line[:100]}>"


class Chats:
    """A bot is in every group, but for its `standing`. Not thread-safe: its owner holds the lock."""

    def __init__(self) -> None:
        self.bots: dict[str, Bot] = {}
        self.posts: defaultdict[int | None, list[Message]] = defaultdict(list)  # None: in all chats
        self.changes: list[Message] = []
        self.topics: defaultdict[int, set[int]] = defaultdict(set)
        self.names: dict[int, str] = {}  # of the members and groups that were given one
        self.locales: dict[int, str] = {}  # of the members whose apps tell it
        self.upgraded: dict[int, int] = {}
        self.muted: set[int] = set()  # groups in which only admins may post
        self.started: set[tuple[int, str | None]] = set()  # private chats, by user and bot
        self.queries: dict[str, str] = {}  # presses that wait for an answer, and from which bot
        self.popups: dict[str, str] = {}
        self.serves_files = True
        self.folder: Path | None = None  # where a server that runs with --local puts files
        self._ids: dict[int, count[int]] = {}
        self._by_id: dict[tuple[int, int, int], Message] = {}

    def add(self, message: Message) -> Message:
        if parent := message.reply_to:
            message.topic = message.topic or parent.topic
            message.thread = parent.thread or parent
        if message.topic:
            self.topics[message.chat].add(message.topic)
        if message.bot:
            self.posts[None].append(message)
            self.posts[message.chat].append(message)
        else:
            message.meant_for = self._addressee(message)
            self.started.add((message.chat, message.to))
        if _is_supergroup(message.chat):
            self._id(message.chat, message)
        self.changes.append(message)
        return message

    def announce(self, kind: str, message: Message, *, to_all: bool = False) -> None:
        for bot in self.bots.values():
            hears_all = to_all or bot.reads_all or bot.status(message.chat) == "administrator"
            in_group = message.to is None and bot.is_in(message.chat)
            if (in_group and (hears_all or bot.name == message.meant_for)) or bot.name == message.to:
                bot.updates.add({kind: self.raw(bot, message)})

    def find(self, bot: Bot, chat: int, message_id: int | None) -> Message | None:
        message = self._by_id.get((_counter(bot, chat), chat, message_id or 0))
        return None if message is None or message.deleted else message

    def raw(self, bot: Bot, message: Message, *, quoted: bool = False) -> Raw:
        """The message in the Bot API's form, as this bot sees it."""
        raw = {
            "message_id": self._id(_counter(bot, message.chat), message),
            "from": message.sender,
            "chat": self.raw_chat(message.chat),
            "date": message.date,
            "edit_date": message.edit_date,
            **_content(bot, message),
        }
        if message.topic:
            raw |= {"message_thread_id": message.topic, "is_topic_message": True}
        elif message.thread and _is_supergroup(message.chat):
            raw["message_thread_id"] = self._id(message.chat, message.thread)
        if not quoted and message.reply_to and _can_see(bot, message.reply_to):
            raw["reply_to_message"] = self.raw(bot, message.reply_to, quoted=True)
        elif not quoted and message.topic:
            raw["reply_to_message"] = {
                **{key: raw[key] for key in ("from", "chat", "date", "message_thread_id")},
                "message_id": message.topic,
                "is_topic_message": True,
                "forum_topic_created": {"name": f"Topic {message.topic}", "icon_color": 0x6FB9F0},
            }
        raw |= _for_old_bots(message.extra) | message.extra
        return {key: value for key, value in raw.items() if value is not None}

    def member(self, user: int) -> Raw:
        locale = {"language_code": self.locales[user]} if user in self.locales else {}
        return {"id": user, "is_bot": False, "first_name": self.names.get(user, f"Member {user}")} | locale

    def raw_chat(self, chat: int) -> Raw:
        if chat > 0:
            return {"id": chat, "type": "private", "first_name": self.member(chat)["first_name"]}
        forum = {"is_forum": True} if self.topics[chat] else {}
        return {
            "id": chat,
            "type": "supergroup" if _is_supergroup(chat) else "group",
            "title": self.names.get(chat, "Team"),
        } | forum

    def _id(self, counter: int, message: Message) -> int:
        if counter not in message.ids:
            # Counters start apart, so that one bot's id is of no use to another.
            ids = self._ids.setdefault(counter, count(_FIRST_MESSAGE + 1000 * len(self._ids)))
            message.ids[counter] = next(ids)
            self._by_id[counter, message.chat, message.ids[counter]] = message
        return message.ids[counter]

    def _addressee(self, message: Message) -> str | None:
        """A reply outranks a command, and a bare command is for the bot that posted last."""
        if (parent := message.reply_to) and (parent.bot or parent.meant_for):
            return parent.bot or parent.meant_for
        first = message.entities[0] if message.entities else None
        if not first or (first["type"], first["offset"]) != ("bot_command", 0):
            return None
        if username := message.text[: first["length"]].partition("@")[2].lower():
            return next((bot.name for bot in self.bots.values() if bot.username.lower() == username), None)
        posts = self.posts[message.chat]
        return posts[-1].bot if posts else None


def handed(bot: Bot, file: File) -> Raw:
    """Each bot knows a file under an id of its own."""
    file_id = f"file-{bot.id}-{id(file)}"
    bot.files[file_id] = file
    return {"file_id": file_id, "file_unique_id": f"file-{id(file)}", "file_size": len(file.content)}


def standing(status: str, *, may_post: bool = True) -> Raw:
    """The fields that the Bot API always gives for a member of this status."""
    if status == "administrator":
        return {"status": status} | dict.fromkeys(_ADMIN_RIGHTS.split(), False) | {"can_manage_chat": True}
    if status == "restricted":
        return {"status": status, "is_member": True, "until_date": 0} | rights(may_post=may_post)
    return {"status": status} | ({"until_date": 0} if status == "kicked" else {})


def rights(*, may_post: bool) -> Raw:
    return dict.fromkeys(_MEMBER_RIGHTS.split(), may_post)


def _is_supergroup(chat: int) -> bool:
    return chat <= _FIRST_SUPERGROUP


def _can_see(bot: Bot, message: Message) -> bool:
    """In a basic group each account has its own copy of a message, and a bot has none of another bot's."""
    return not message.deleted and (_is_supergroup(message.chat) or message.bot in (None, bot.name))


def _for_old_bots(extra: Raw) -> Raw:
    """Some kinds of content come a second time, as the older kind that is most like them."""
    twins = {
        "document": extra.get("animation"),
        "location": (extra.get("venue") or {}).get("location"),
        "photo": (extra.get("live_photo") or {}).get("photo"),
    }
    return {field: twin for field, twin in twins.items() if twin}


def _counter(bot: Bot, chat: int) -> int:
    """A supergroup numbers its own messages. Elsewhere each account numbers those that it sees."""
    return chat if _is_supergroup(chat) else bot.id


def _content(bot: Bot, message: Message) -> Raw:
    has_media = message.file or _MEDIA & message.extra.keys()
    text, entities = ("caption", "caption_entities") if has_media else ("text", "entities")
    content: Raw = {text: message.text or None, entities: message.entities or None}
    if message.file:
        file = handed(bot, message.file)
        if message.is_photo:
            content["photo"] = [file | {"width": 1, "height": 1}]
        elif message.medium == "video":
            content["video"] = file | {"file_name": message.file.name, "width": 1, "height": 1, "duration": 1}
        else:
            content[message.file.kind] = file | _details(message.file)
    if message.buttons:
        row = [{"text": label, "callback_data": data} for label, data in message.buttons]
        content["reply_markup"] = {"inline_keyboard": [row]}
    return content


def _details(file: File) -> Raw:
    named, timed = {"file_name": file.name}, {"duration": file.seconds}
    kinds: dict[str, Raw] = {
        "document": named | ({"mime_type": mime} if (mime := mimetypes.guess_type(file.name)[0]) else {}),
        "audio": {**named, **timed},
        "voice": {**timed, "mime_type": "audio/ogg"},
        "video_note": {**timed, "length": 384},
    }
    return kinds[file.kind]
