"""How much of the Router's pace in a group one member's commands and refused messages may take."""

import structlog

from router.desk.message import Message, Refusal

log = structlog.get_logger()

_SHARE, _AT_LEAST = 4, 5


def allows(message: Message) -> bool:
    """Counts the message. The first one too many in a minute is told so, and the others get no answer."""
    cx, chat, sender = message.cx, message.chat, message.said.sender.id
    if chat.is_private:
        return True
    most = max(cx.config.telegram.group_messages_per_minute // _SHARE, _AT_LEAST)
    nth = cx.store.chats.count_in_minute(cx.tx, chat, sender, cx.now)
    if nth == most + 1:
        refusal = Refusal("refusal.too_many", count=most)
        cx.refuse("message.refused", chat, refusal.reason, sender=sender)
        message.refuse(refusal)
    elif nth > most:
        log.info("message.skipped", chat=chat.id, sender=sender, reason="too many in a minute")
    return nth <= most
