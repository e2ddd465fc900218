"""Telegram's updates, in our own words."""

from collections.abc import Callable
from typing import Any

from aiogram.types import CallbackQuery, ChatMemberUpdated, Message, MessageEntity, Update, User

from protocol.attachments import Attachment
from protocol.chat import Joined, Person, Place, Pressed, Quoted, Said, Upgraded

KINDS = ["message", "edited_message", "callback_query", "my_chat_member"]


def decode(
    account: str, raw: dict[str, Any], scrub: Callable[[str], str]
) -> Said | Pressed | Joined | Upgraded | None:
    """None for an update that cannot concern us. Raises ValueError for one of unknown shape."""
    update = Update.model_validate(raw)
    if update.callback_query:
        return _pressed(account, update.callback_query)
    if update.my_chat_member:
        return _joined(update.my_chat_member)
    message = update.message or update.edited_message
    if message is None:
        return None
    if message.migrate_to_chat_id or message.migrate_from_chat_id:
        chat = message.chat.id
        return Upgraded(old=message.migrate_from_chat_id or chat, new=message.migrate_to_chat_id or chat)
    text, sender, attachment = _as_typed(message), _sender(message), _attachment(account, message, scrub)
    if not (text or attachment) or sender is None:
        return None
    return Said(
        place=Place(account=account, chat=message.chat.id, message=message.message_id),
        # Ordinary reply chains have a thread id too, and posting to it fails.
        topic=message.message_thread_id if message.is_topic_message else None,
        date=int(message.date.timestamp()),
        sender=sender,
        text=scrub(text),
        reply_to=_quoted(account, message, scrub),
        edited=update.message is None,
        forwarded=bool(message.forward_origin or message.is_automatic_forward),
        attachment=attachment,
        album=message.media_group_id,
        locale=(message.from_user and message.from_user.language_code) or "",
        title=scrub(message.chat.title or ""),
    )


def _joined(change: ChatMemberUpdated) -> Joined | None:
    was_out, is_out = (
        member.status in ("left", "kicked") for member in (change.old_chat_member, change.new_chat_member)
    )
    if not was_out or is_out or change.chat.type not in ("group", "supergroup"):
        return None
    by = change.from_user
    return Joined(
        chat=change.chat.id, title=change.chat.title or "", by=_person(by), locale=by.language_code or ""
    )


def _pressed(account: str, query: CallbackQuery) -> Pressed | None:
    if query.message is None:
        return None
    place = Place(account=account, chat=query.message.chat.id, message=query.message.message_id)
    return Pressed(place=place, sender=_person(query.from_user), query=query.id, data=query.data or "")


def _sender(message: Message) -> Person | None:
    if chat := message.sender_chat:  # then `from` is a placeholder
        return Person(id=chat.id, name=message.author_signature or chat.full_name)
    return _person(message.from_user) if message.from_user else None


def _person(user: User) -> Person:
    return Person(id=user.id, name=user.full_name, is_bot=user.is_bot)


def _quoted(account: str, reply: Message, scrub: Callable[[str], str]) -> Quoted | None:
    message = reply.reply_to_message
    # In a topic, a message that replies to nothing points at the topic's first.
    if message is None or message.forum_topic_created or (author := _sender(message)) is None:
        return None
    return Quoted(
        message=message.message_id,
        author=author,
        text=scrub(_as_typed(message)),
        excerpt=scrub(reply.quote.text) if reply.quote else "",
        attachment=_attachment(account, message, scrub),
        album=message.media_group_id,
    )


def _attachment(account: str, message: Message, scrub: Callable[[str], str]) -> Attachment | None:
    """Sound and video are taken too, so that the member is told that they cannot be read."""
    if message.animation:  # a GIF is a gesture
        return None
    photo = message.photo[-1] if message.photo else None
    kinds = {
        "file": message.document,
        "photo.jpg": photo,
        "video.mp4": message.video or message.video_note,
        "audio.ogg": message.audio or message.voice,
    }
    for name, file in kinds.items():
        if file:
            name = getattr(file, "file_name", None) or name
            return Attachment(account=account, file_id=file.file_id, name=scrub(name), size=file.file_size)
    return None


def _as_typed(message: Message) -> str:
    """Apps turn backticks and links into entities. The grammar and the agents need them back."""
    text = (message.text or message.caption or "").encode("utf-16-le", "replace")
    parts, position = [], 0
    for entity in sorted(
        message.entities or message.caption_entities or (), key=lambda entity: entity.offset
    ):
        start, end = 2 * entity.offset, 2 * (entity.offset + entity.length)
        if start >= position and (typed := _typed(entity, text[start:end].decode("utf-16-le", "replace"))):
            parts += [text[position:start].decode("utf-16-le", "replace"), typed]
            position = end
    return "".join((*parts, text[position:].decode("utf-16-le", "replace")))


def _typed(entity: MessageEntity, words: str) -> str | None:
    match entity.type:
        case "code" if "`" not in words and "\n" not in words:
            return f"`{words}`"
        case "code" | "pre":
            return f"```{entity.language or ''}\n{words}\n```"
        case "text_link":
            return f"[{words}]({entity.url})"
    return None
