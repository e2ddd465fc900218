"""The Bot API's methods, with the limits and the refusals that Telegram has."""

import re
import time
from collections.abc import Callable
from dataclasses import dataclass

from telegram.constants import ChatAction, ReactionEmoji

from passto.rehearsal.telegram.chats import Bot, Button, Chats, File, Message, Raw, handed, rights
from passto.rehearsal.telegram.entities import Entity, as_accepted, units
from passto.rehearsal.telegram.faults import Refusal, bad_request

_TEXT, _CAPTION, _POPUP, _CALLBACK_BYTES = 4096, 1024, 200, 64
_UPLOAD, _PHOTO, _DOWNLOAD = 50 * 2**20, 10 * 2**20, 20 * 2**20
_COMMAND, _DESCRIPTION = re.compile(r"[a-z0-9_]{1,32}"), 256
_GIFTS = ("unlimited_gifts", "limited_gifts", "unique_gifts", "premium_subscription", "gifts_from_channels")
_REACTIONS, _ACTIONS = frozenset(ReactionEmoji), frozenset(ChatAction)
_NOT_MODIFIED = (
    "message is not modified: specified new message content and reply markup are exactly the same "
    "as a current content and reply markup of the message"
)


@dataclass
class BotApi:
    """One call by one bot. Each public method is the Bot API's method of that name."""

    chats: Chats
    bot: Bot
    params: Raw

    def get_me(self) -> Raw:
        switches = {
            "can_join_groups": self.bot.joins_groups,
            "can_read_all_group_messages": self.bot.reads_all,
            "can_manage_bots": self.bot.manages_bots,
        }
        return self.bot.user | switches

    def get_managed_bot_token(self) -> str:
        for bot in self.chats.bots.values():
            if bot.id == self.params.get("user_id") and bot.manager == self.bot.name:
                return bot.token
        raise bad_request("the bot is not managed by this bot")  # Telegram's own words are not known

    def get_webhook_info(self) -> Raw:
        pending = len(self.bot.updates)
        return {"url": self.bot.webhook, "has_custom_certificate": False, "pending_update_count": pending}

    def delete_webhook(self) -> bool:
        self.bot.webhook = ""
        if self.params.get("drop_pending_updates"):
            self.bot.updates.drop()
        return True

    def set_my_commands(self) -> bool:
        menu = {entry["command"]: entry["description"] for entry in self.params["commands"]}
        if not all(map(_COMMAND.fullmatch, menu)):
            raise bad_request("BOT_COMMAND_INVALID")
        if not all(0 < len(description) <= _DESCRIPTION for description in menu.values()):
            raise bad_request("BOT_COMMAND_DESCRIPTION_INVALID")
        self.bot.commands[self.params.get("language_code", "")] = menu
        return True

    def get_file(self) -> Raw:
        file_id = self.params.get("file_id", "")
        if not (file := self.bot.files.get(file_id)):
            raise bad_request("wrong file_id or the file is temporarily unavailable")
        if len(file.content) > _DOWNLOAD:
            raise bad_request("file is too big")
        path = f"documents/{file_id}"
        if folder := self.chats.folder:
            path = str(folder / file_id)
            if folder.is_dir():  # else it is one that only the server sees
                (folder / file_id).write_bytes(file.content)
        return handed(self.bot, file) | {"file_path": path}

    def get_chat(self) -> Raw:
        if self._is_stranger(self.params.get("chat_id")):
            raise bad_request("chat not found")
        chat = self._chat()
        permissions = {"permissions": rights(may_post=chat not in self.chats.muted)} if chat < 0 else {}
        details = {"accent_color_id": 0, "max_reaction_count": 11}
        gifts = {"accepted_gift_types": dict.fromkeys(_GIFTS, False)}
        return self.chats.raw_chat(chat) | details | gifts | permissions

    def get_chat_member(self) -> Raw:
        chat, user = self._chat(), self.params.get("user_id", 0)
        bot = next((bot for bot in self.chats.bots.values() if bot.id == user), None)
        return bot.membership(chat) if bot else {"status": "member", "user": self.chats.member(user)}

    def send_message(self) -> Raw:
        return self._send(*_text(self.params))

    def send_document(self) -> Raw:
        return self._send(*_caption(self.params), self._upload("document", self.params.get("document")))

    def send_photo(self) -> Raw:
        photo = self._upload("photo", self.params.get("photo"))
        return self._send(*_caption(self.params), photo, "photo")

    def send_video(self) -> Raw:
        return self._send(*_caption(self.params), self._upload("video", self.params.get("video")), "video")

    def send_chat_action(self) -> bool:
        self._topic(self._chat())
        if self.params.get("action") not in _ACTIONS:
            raise bad_request("wrong parameter action in request")
        return True

    def edit_message_text(self) -> Raw:
        message = self._own_message()
        if message.file:
            raise bad_request("there is no text in the message to edit")
        return self._edit(message, *_text(self.params))

    def edit_message_caption(self) -> Raw:
        message = self._own_message()
        if not message.file:
            raise bad_request("there is no caption in the message to edit")
        return self._edit(message, *_caption(self.params))

    def edit_message_media(self) -> Raw:
        message, media = self._own_message(), self.params["media"]
        file = self._upload(media["type"], media["media"])
        return self._edit(message, *_caption(media), file, media["type"])

    def edit_message_reply_markup(self) -> Raw:
        message = self._own_message()
        return self._edit(message, message.text, message.entities)

    def set_message_reaction(self) -> bool:
        message = self.chats.find(self.bot, self._chat(), self.params.get("message_id"))
        emoji = [reaction.get("emoji") for reaction in self.params.get("reaction", [])]
        if not message:
            raise bad_request("message to react not found")
        if len(emoji) > 1 or not _REACTIONS.issuperset(emoji):
            raise bad_request("REACTION_INVALID")
        if emoji:
            message.reacted[self.bot.name] = emoji[0]
        else:
            message.reacted.pop(self.bot.name, None)
        self.chats.changes.append(message)
        return True

    def answer_callback_query(self) -> bool:
        query, text = self.params.get("callback_query_id", ""), self.params.get("text", "")
        if self.chats.queries.get(query) != self.bot.name:
            raise bad_request("query is too old and response timeout expired or query ID is invalid")
        if units(text) > _POPUP:
            raise bad_request("MESSAGE_TOO_LONG")
        del self.chats.queries[query]
        self.chats.popups[query] = text
        return True

    def _send(
        self, text: str, entities: list[Entity], file: File | None = None, medium: str = "document"
    ) -> Raw:
        chat, buttons = self._chat(), self._buttons()
        muted = chat in self.chats.muted and self.bot.status(chat) != "administrator"
        if muted or not self.bot.membership(chat).get("can_send_messages", True):
            raise bad_request("not enough rights to send text messages to the chat")
        message = Message(
            chat=chat,
            sender=self.bot.user,
            versions=[text],
            entities=entities,
            bot=self.bot.name,
            to=self.bot.name if chat > 0 else None,
            topic=self._topic(chat),
            reply_to=self._reply_target(chat),
            file=file,
            medium=medium,
            buttons=buttons,
            last_buttons=buttons,
            silent=self.params.get("disable_notification", False),
        )
        return self.chats.raw(self.bot, self.chats.add(message))

    def _edit(
        self,
        message: Message,
        text: str,
        entities: list[Entity],
        file: File | None = None,
        medium: str = "document",
    ) -> Raw:
        buttons = self._buttons()  # an edit that names none removes them
        rewritten = file or (text, entities) != (message.text, message.entities)
        if not rewritten and buttons == message.buttons:
            raise bad_request(_NOT_MODIFIED)
        if file:
            message.file, message.medium = file, medium
        if rewritten:
            message.entities, message.edit_date = entities, int(time.time())
            message.versions.append(text)
        message.buttons, message.last_buttons = buttons, buttons or message.last_buttons
        self.chats.changes.append(message)
        return self.chats.raw(self.bot, message)

    def _chat(self) -> int:
        chat = self.params.get("chat_id")
        if not chat or not isinstance(chat, int):
            raise bad_request("chat not found")
        if new := self.chats.upgraded.get(chat):
            raise bad_request("group chat was upgraded to a supergroup chat", migrate_to_chat_id=new)
        if self._is_stranger(chat):
            raise Refusal(403, "Forbidden: bot can't initiate conversation with a user")
        if not self.bot.is_in(chat):
            why = "was kicked from" if self.bot.status(chat) == "kicked" else "is not a member of"
            raise Refusal(403, f"Forbidden: bot {why} the {self.chats.raw_chat(chat)['type']} chat")
        return chat

    def _is_stranger(self, chat: object) -> bool:
        return isinstance(chat, int) and chat > 0 and (chat, self.bot.name) not in self.chats.started

    def _topic(self, chat: int) -> int | None:
        topic: int | None = self.params.get("message_thread_id")
        if topic and (topic == 1 or topic not in self.chats.topics[chat]):
            raise bad_request("message thread not found")
        return topic or None

    def _reply_target(self, chat: int) -> Message | None:
        reply = self.params.get("reply_parameters") or {
            "message_id": self.params.get("reply_to_message_id"),
            "allow_sending_without_reply": self.params.get("allow_sending_without_reply"),
        }
        target = self.chats.find(self.bot, chat, reply.get("message_id"))
        if target and target.bot in (None, self.bot.name):
            return target
        if reply.get("message_id") and not reply.get("allow_sending_without_reply"):
            raise bad_request("message to be replied not found")
        return None

    def _own_message(self) -> Message:
        message = self.chats.find(self.bot, self._chat(), self.params.get("message_id"))
        if not message:
            raise bad_request("message to edit not found")
        if message.bot != self.bot.name:
            raise bad_request("message can't be edited")
        return message

    def _buttons(self) -> list[Button]:
        rows = self.params.get("reply_markup", {}).get("inline_keyboard", [])
        buttons = [Button(key["text"], key.get("callback_data", "")) for row in rows for key in row]
        if any(not 0 < len(button.data.encode()) <= _CALLBACK_BYTES for button in buttons):
            raise bad_request("BUTTON_DATA_INVALID")
        return buttons

    def _upload(self, kind: str, given: object) -> File:
        file = self.params.get(given.removeprefix("attach://")) if isinstance(given, str) else given
        if not isinstance(file, File):
            raise bad_request(f"there is no {kind} in the request")
        if not file.content:
            raise bad_request("file must be non-empty")
        if len(file.content) > (_PHOTO if kind == "photo" else _UPLOAD):
            raise bad_request("file is too big")
        return file


METHODS: dict[str, Callable[[BotApi], Raw | bool | str]] = {
    name.replace("_", ""): method for name, method in vars(BotApi).items() if not name.startswith("_")
}


def _text(params: Raw) -> tuple[str, list[Entity]]:
    text, entities = _formatted(params, "text", "entities")
    if not text:
        raise bad_request("message text is empty")
    if units(text) > _TEXT:
        raise bad_request("message is too long")
    return text, entities


def _caption(params: Raw) -> tuple[str, list[Entity]]:
    text, entities = _formatted(params, "caption", "caption_entities")
    if units(text) > _CAPTION:
        raise bad_request("message caption is too long")
    return text, entities


def _formatted(params: Raw, text: str, entities: str) -> tuple[str, list[Entity]]:
    if params.get("parse_mode"):
        raise bad_request("can't parse entities: the stand-in takes entities, and no parse_mode")
    return as_accepted(params.get(text, ""), params.get(entities, []))
