"""Telegram's updates, from plain JSON into our own words."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from protocol.attachments import Attachment
from protocol.chat import Bar, Chat, Joined, Person, Place, Pressed, Quoted, Said, Upgraded
from router.intake.calls import calls_in
from router.intake.contents import Content, content_of, is_service, medium_of
from router.intake.loose import Loose
from router.intake.people import Ours, author_of, person, sender_of

KINDS = ["message", "edited_message", "callback_query", "my_chat_member"]


class Shapeless(ValueError):
    """An update that does not say where it is from."""


@dataclass(frozen=True)
class Reader:
    """Reads for one account, in time that is linear in the update's size."""

    account: str
    username: str
    ours: Ours
    scrub: Callable[[str], str]
    admits: Callable[[Chat, Person], bool]

    def read(self, raw: object) -> Said | Pressed | Joined | Upgraded | None:
        """None for an update that cannot concern us. Raises Shapeless."""
        update = Loose(raw)
        if query := update["callback_query"]:
            return self._pressed(query)
        if change := update["my_chat_member"]:
            return _joined(change)
        if not (message := update["message"] or update["edited_message"]):
            return None
        place = self._place(message)
        old, new = message["migrate_from_chat_id"].number, message["migrate_to_chat_id"].number
        if old or new:
            return Upgraded(old=old or place.chat, new=new or place.chat)
        if is_service(message) or (sender := sender_of(message)) is None:
            return None
        said = Said(
            place=place, date=message["date"].number, sender=sender, text="", edited=not update["message"]
        )
        return (
            self._whole(said, message)
            if self.admits(Chat(id=place.chat), sender)
            else self._knock(said, message)
        )

    def _knock(self, said: Said, message: Loose) -> Said | None:
        """Of a message that is not admitted, only what the desk needs to note that we were called."""
        calls = f"@{self.username}" if said.place.chat > 0 else calls_in(message, self.ours)
        return said.but(text=self.scrub(calls)) if calls and not said.edited else None

    def _whole(self, said: Said, message: Loose) -> Said:
        content, origin = content_of(message, self.ours), message["forward_origin"]
        is_plain = not message["rich_message"]
        return said.but(
            # Ordinary reply chains have a thread id too, and posting to it fails.
            topic=(message["message_thread_id"].number or None) if message["is_topic_message"] else None,
            text=self.scrub(content.text),
            described=self.scrub(content.described),
            emoji=self.scrub(content.emoji),
            unreadable=content.unreadable,
            medium=content.medium,
            length=len(message["text"].text.encode("utf-16-le")) // 2 if is_plain else 0,
            reply_to=self._replied_to(message) or self._replied_to_elsewhere(message),
            forwarded=bool(origin or message["is_automatic_forward"]),
            author=self.scrub(author_of(origin)),
            attachment=self._attachment(content),
            album=message["media_group_id"].text or None,
            locale=message["from"]["language_code"].text,
            title=self.scrub(message["chat"]["title"].text),
        )

    def _replied_to(self, reply: Loose) -> Quoted | None:
        message = reply["reply_to_message"]
        # In a topic, a message that replies to nothing points at the topic's first.
        if message["forum_topic_created"] or (author := sender_of(message)) is None:
            return None
        if author.id not in self.ours and (name := author_of(message["forward_origin"])):
            author = self._by_name(name)
        content = Content() if is_service(message) else content_of(message, self.ours)
        return Quoted(
            message=message["message_id"].number,
            author=author,
            text=self.scrub(content.in_words),
            excerpt=self.scrub(reply["quote"]["text"].text or _item_picked(reply, message)),
            attachment=self._attachment(content),
            album=message["media_group_id"].text or None,
        )

    def _replied_to_elsewhere(self, reply: Loose) -> Quoted | None:
        """Of a message in another chat or topic, Telegram gives the media, and only the words quoted."""
        story = reply["reply_to_story"]
        message = reply["external_reply"] or Loose(story and {"story": True, "origin": story.value})
        quote = reply["quote"]["text"].text
        if not (message.fields or quote):
            return None
        content = replace(medium_of(message) or Content(unreadable="" if quote else "text"), text=quote)
        user = message["origin"]["sender_user"]
        is_here = user and message["chat"]["id"].number == reply["chat"]["id"].number
        return Quoted(
            message=0,
            author=person(user) if is_here else self._by_name(author_of(message["origin"])),
            text=self.scrub(content.in_words),
            excerpt=self.scrub(quote),
            attachment=self._attachment(content),
        )

    def _by_name(self, name: str) -> Person:
        """With no id, so that a copy of one of our cards is material, and is not taken for the card."""
        return Person(id=0, name=self.scrub(name))

    def _attachment(self, content: Content) -> Attachment | None:
        if (file := content.file) is None:
            return None
        return Attachment(
            account=self.account,
            file_id=file.id,
            name=self.scrub(file.name),
            size=file.size,
            seconds=file.seconds,
        )

    def _pressed(self, query: Loose) -> Pressed | None:
        if not query["message"]:
            return None
        place, sender = self._place(query["message"]), person(query["from"])
        return Pressed(place=place, sender=sender, query=query["id"].text, data=query["data"].text)

    def _place(self, message: Loose) -> Place:
        if not (chat := message["chat"]["id"].number):
            raise Shapeless
        return Place(account=self.account, chat=chat, message=message["message_id"].number)


def bar_in(raw: object) -> tuple[int, Bar | None] | None:
    """Of an update on the bot's own membership: the group, and what now keeps it from posting there."""
    change = Loose(raw)["my_chat_member"]
    chat, member = change["chat"]["id"].number, change["new_chat_member"]
    if chat >= 0:
        return None
    if member["status"].text in ("left", "kicked") or member["is_member"].value is False:
        return chat, Bar(how="removed")
    if member["can_send_messages"].value is False:
        return chat, Bar(how="muted", until=member["until_date"].number or None)
    return chat, None


def _joined(change: Loose) -> Joined | None:
    was_out, is_out = (
        change[member]["status"].text in ("left", "kicked")
        for member in ("old_chat_member", "new_chat_member")
    )
    chat, by = change["chat"], change["from"]
    if not was_out or is_out or chat["type"].text not in ("group", "supergroup"):
        return None
    return Joined(
        chat=chat["id"].number, title=chat["title"].text, by=person(by), locale=by["language_code"].text
    )


def _item_picked(reply: Loose, message: Loose) -> str:
    """A reply can point at one task of a checklist, or one option of a poll."""
    task, option = reply["reply_to_checklist_task_id"].number, reply["reply_to_poll_option_id"].text
    picked = [it for it in message["checklist"]["tasks"] if task and it["id"].number == task]
    picked += [it for it in message["poll"]["options"] if option and it["persistent_id"].text == option]
    return picked[0]["text"].text if picked else ""
