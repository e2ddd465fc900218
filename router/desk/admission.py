"""Whether PassTo takes anything from this sender in this chat."""

from config.runtime import policy
from protocol.chat import Chat, Person
from router.context import Context


def admits(cx: Context, account: str, chat: Chat, sender: Person) -> bool:
    config = cx.config
    if reason := policy.closed(config, account, chat):
        # Any stranger can write in private, and is not to be made an operator for it.
        fix = "" if chat.is_private else policy.admit_line(config, config.router, chat.id)
        cx.refuse("chat.not_admitted", chat, reason, sender=sender.id, fix=fix)
        return False
    if not policy.allows(config, chat, sender):
        reason = "not in trusted_bots" if sender.is_bot else "not in the group's allow_from"
        cx.refuse("sender.not_admitted", chat, reason, sender=sender.id)
        return False
    return True
