"""Who sent a message, who first wrote it, and who is mentioned in it."""

from collections.abc import Container

from protocol.chat import Person
from router.intake.loose import Loose

Ours = Container[int]  # the user ids of the team's bots


def person(user: Loose) -> Person:
    return Person(id=user["id"].number, name=name_of(user), is_bot=bool(user["is_bot"]))


def name_of(user_or_chat: Loose) -> str:
    names = (user_or_chat[field].text for field in ("title", "first_name", "last_name"))
    return " ".join(filter(None, names))


def sender_of(message: Loose) -> Person | None:
    if chat := message["sender_chat"]:  # then `from` is a placeholder
        return Person(id=chat["id"].number, name=message["author_signature"].text or name_of(chat))
    return person(message["from"]) if message["from"]["id"].number else None


def author_of(origin: Loose) -> str:
    """By its fields and not its type, so that a new type of origin is likely to have a name too."""
    name = origin["sender_user_name"].text or name_of(
        origin["sender_user"] or origin["sender_chat"] or origin["chat"]
    )
    signature = origin["author_signature"].text
    return f"{signature} ({name})" if signature and name else signature or name


def handle_of(user: Loose, ours: Ours) -> str:
    """The mention of one of our bots, as the grammar knows it. Empty for anyone else."""
    return f"@{user['username'].text}" if user["id"].number in ours and user["username"].text else ""
