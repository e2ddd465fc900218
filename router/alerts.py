"""Tells the operators things, in their private chats with the Router."""

import structlog

from config.runtime.wording import words_in
from protocol.chat import Chat
from protocol.team import ENGLISH
from router.context import Context

log = structlog.get_logger()


def alert(cx: Context, phrase: str, **values: object) -> None:
    log.warning("operators.alerted", notice=words_in(ENGLISH)(f"alert.{phrase}", **values))
    for operator in cx.config.operators:
        language = cx.store.operators.language(operator)
        notice = words_in(language or ENGLISH)(f"alert.{phrase}", **values)
        if language:
            cx.say(Chat(id=operator), language, notice, rings=True)
        else:
            cx.store.operators.keep(cx.tx, operator, notice)
