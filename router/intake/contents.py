"""What a message holds. One table decides each field that a message has in Bot API 10.3."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto

from router.intake import describing
from router.intake.loose import Loose
from router.intake.people import Ours
from router.intake.rich import Rich
from router.intake.typed import as_typed

UNKNOWN = "unknown"


class Fate(Enum):
    READ = auto()
    UNREADABLE = auto()
    SERVICE = auto()  # Telegram's own notice, which asks nothing of us
    ENVELOPE = auto()  # tells of the message, and is no content


@dataclass(frozen=True)
class Fetched:
    """An attachment. A video is taken too, so that the member is told that it cannot be read."""

    name: str  # for a file that has none
    is_recording: bool = False


Described = Callable[[Loose], str]


def _all(fate: Fate, fields: str) -> dict[str, Fate]:
    return dict.fromkeys(fields.split(), fate)


# A message holds one kind of content. For old bots Telegram repeats an animation as a document, a live photo
# as a photo and a venue as a location, so the first row that fits decides.
FIELDS: dict[str, Fate | Fetched | Described] = {
    "animation": describing.animation,
    "document": Fetched("file"),
    "photo": Fetched("photo.jpg"),
    "live_photo": Fetched("video.mp4"),
    "video": Fetched("video.mp4"),
    "video_note": Fetched("video.mp4", is_recording=True),
    "audio": Fetched("audio.mp3", is_recording=True),
    "voice": Fetched("audio.ogg", is_recording=True),
    "sticker": describing.sticker,
    "dice": describing.dice,
    "venue": describing.venue,
    "location": describing.location,
    "contact": describing.contact,
    "poll": describing.poll,
    "checklist": describing.checklist,
    "game": describing.game,
    "invoice": describing.invoice,
    "giveaway": describing.giveaway,
    "giveaway_winners": describing.giveaway_winners,
    **_all(Fate.UNREADABLE, "story paid_media passport_data"),
    **_all(Fate.READ, "text entities caption caption_entities rich_message"),
    **_all(
        Fate.SERVICE,
        """
        new_chat_members left_chat_member chat_owner_left chat_owner_changed new_chat_title new_chat_photo
        delete_chat_photo group_chat_created supergroup_chat_created channel_chat_created migrate_to_chat_id
        migrate_from_chat_id message_auto_delete_timer_changed pinned_message chat_background_set boost_added
        community_chat_added community_chat_removed community_chat_joined
        forum_topic_created forum_topic_edited forum_topic_closed forum_topic_reopened
        general_forum_topic_hidden general_forum_topic_unhidden
        video_chat_scheduled video_chat_started video_chat_ended video_chat_participants_invited
        checklist_tasks_done checklist_tasks_added poll_option_added poll_option_deleted
        giveaway_created giveaway_completed gift unique_gift gift_upgrade_sent
        successful_payment refunded_payment direct_message_price_changed paid_message_price_changed
        suggested_post_approved suggested_post_approval_failed suggested_post_declined suggested_post_paid
        suggested_post_refunded
        user_shared users_shared chat_shared connected_website write_access_allowed web_app_data
        proximity_alert_triggered managed_bot_created
        """,
    ),
    **_all(
        Fate.ENVELOPE,
        """
        message_id ephemeral_message_id date edit_date chat message_thread_id is_topic_message
        direct_messages_topic business_connection_id media_group_id
        from sender_chat sender_tag sender_boost_count sender_business_bot author_signature via_bot
        receiver_user guest_query_id guest_bot_caller_user guest_bot_caller_chat
        forward_origin is_automatic_forward forward_date forward_from forward_from_chat
        forward_from_message_id forward_sender_name forward_signature
        reply_to_message external_reply quote reply_to_story reply_to_checklist_task_id
        reply_to_poll_option_id
        has_protected_content is_from_offline is_paid_post paid_star_count suggested_post_info
        link_preview_options effect_id show_caption_above_media has_media_spoiler reply_markup
        """,
    ),
}
_KINDS = [field for field, fate in FIELDS.items() if fate is Fate.UNREADABLE or not isinstance(fate, Fate)]


@dataclass(frozen=True)
class File:
    kind: str
    id: str
    name: str
    size: int | None
    seconds: int | None


@dataclass(frozen=True)
class Content:
    text: str = ""
    described: str = ""
    emoji: str = ""
    unreadable: str = ""
    file: File | None = None
    medium: str = ""

    @property
    def in_words(self) -> str:
        lacking = self.unreadable and describing.unreadable(self.unreadable)
        return "\n".join(filter(None, (self.text, self.described, lacking)))


def is_service(message: Loose) -> bool:
    return any(FIELDS.get(field) is Fate.SERVICE and message[field] for field in message.fields)


def content_of(message: Loose, ours: Ours) -> Content:
    """A field that the table lacks may be envelope, so it counts only where no known content is there."""
    if message["text"].text:
        text, entities, otherwise = message["text"], message["entities"], Content()
    else:
        text, entities, otherwise = (
            message["caption"],
            message["caption_entities"],
            Content(unreadable=UNKNOWN),
        )
    words = as_typed(text, entities, ours)
    if message["rich_message"]:
        return _rich(Rich(message["rich_message"], ours), words)
    content = medium_of(message) or otherwise
    return replace(content, text=words, emoji="") if words else content


def medium_of(message: Loose) -> Content | None:
    """What it holds besides words."""
    if (kind := next((kind for kind in _KINDS if message[kind]), None)) is None:
        return None
    held, fate = message[kind], FIELDS[kind]
    if callable(fate):
        return Content(described=fate(held), emoji=held["emoji"].text, medium=kind)
    *_, file = held, *held  # a photo is a list of sizes, with the largest last
    if isinstance(fate, Fetched) and (file_id := file["file_id"].text):
        name = file["file_name"].text or fate.name
        is_recording = fate.is_recording or file["mime_type"].text.startswith("audio/")
        seconds = max(file["duration"].number, 0) if is_recording else None
        return Content(file=File(kind, file_id, name, file["file_size"].number or None, seconds), medium=kind)
    return Content(unreadable=kind)


def _rich(rich: Rich, plain: str) -> Content:
    """A message has room for one attachment, so any further file is named as unread."""
    media = [medium for block in rich.media if (medium := medium_of(block))]
    files = [medium.file for medium in media if medium.file]
    unread = [file.kind for file in files[1:]] + [medium.unreadable for medium in media if medium.unreadable]
    text = rich.markdown if plain in rich.markdown else f"{plain}\n\n{rich.markdown}".strip()
    if not rich.is_whole:
        unread.append(UNKNOWN)
    if not (text or media):
        unread.append("rich_message")
    described = "\n".join(medium.described for medium in media if medium.described)
    return Content(text, described, unreadable=next(iter(unread), ""), file=next(iter(files), None))
