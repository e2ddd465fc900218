"""Which recording a message gives to the team. The message is held until a worker has put that into words."""

from uuid import uuid4

from config.runtime import policy
from protocol.attachments import Attachment
from protocol.chat import Said
from protocol.orders import Lane, Order, Transcribe, Watchers
from protocol.spend import Spend
from protocol.units import MINUTE
from router.desk.message import Message, Refusal
from store.bundles import Bundle


def own_recording(said: Said) -> Attachment | None:
    """An album is one message with many files, and so has none."""
    return said.attachment if said.attachment and said.attachment.is_recording and not said.album else None


def quoted_recording(said: Said) -> Attachment | None:
    attachment = said.reply_to and said.reply_to.attachment
    return attachment if attachment and attachment.is_recording else None


def with_words(said: Said, words: str, *, is_bare: bool) -> Said:
    """In place of its own recording, else of the one that it replies to. Those of a forward stay material."""
    if own_recording(said) and said.forwarded:
        return said.but(attachment=None, medium="", text=f"{said.text}\n{words}".strip())
    if own_recording(said) or not (quoted := said.reply_to):
        return said.but(attachment=None, medium="", spoken=words)
    said_there = "" if is_bare else f"{quoted.text}\n{words}".strip()
    quoted = quoted.but(attachment=None, album=None, text=said_there, excerpt="")
    return said.but(reply_to=quoted, spoken=words if is_bare else said.spoken)


def hold(message: Message, recording: Attachment) -> None:
    cx, said, speech = message.cx, message.said, message.cx.config.speech
    if speech is None:
        raise refusal_for(message, "off")
    if (recording.seconds or 0) > speech.longest:
        raise refusal_for(message, "too_long")
    slot, until = cx.store.bundles.slot(message.chat, said), cx.now + speech.timeout
    budget = Spend(dollars=policy.daily_cap(cx.config).dollars)
    order = Order(
        id=uuid4().hex,
        agent=said.place.account,
        lane=Lane.THINK,
        chat=message.chat,
        language=message.language,
        work=Transcribe(recording=recording, slot=slot, budget=budget),
        expires=until,
        watchers=Watchers(account=cx.config.router, topic=said.topic),
    )
    cx.store.orders.place(order, cx.tx)
    held = Bundle(
        parts=(said, *message.copies), at=message.at, until=until, order=order.id, identity=message.identity
    )
    cx.store.bundles.put(cx.tx, slot, held)


def refusal_for(message: Message, lack: str) -> Refusal:
    minutes, seconds = divmod(
        round(speech.longest if (speech := message.cx.config.speech) else 0), int(MINUTE)
    )
    return Refusal(f"speech.{lack}", most=f"{minutes}:{seconds:02}")
