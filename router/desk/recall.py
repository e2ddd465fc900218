"""Finds the rules that bear on a request."""

from collections.abc import Iterable

from config.runtime import industries, policy
from protocol.chat import Chat
from protocol.citation import Citation
from protocol.memory.recall import Occasion, bearing_on, fitted
from router.context import Context


def recall(
    cx: Context, chat: Chat, topic: int | None, text: str, seats: Iterable[str] = ()
) -> tuple[Citation, ...]:
    memory = cx.store.memory
    if not (clues := memory.clues(chat)):
        return ()
    occasion = Occasion(text=text, industry=industry_for(cx, chat, text), topic=topic, seats=tuple(seats))
    return fitted(rule.citation for rule in memory.read(chat, bearing_on(occasion, clues, cx.now)))


def seats_in(cx: Context, chat: Chat) -> tuple[str, ...]:
    """All that a meeting there may have."""
    return (*cx.config.library.seats, *cx.store.ledger.seats(chat))


def industry_for(cx: Context, chat: Chat, text: str) -> str:
    return industries.industry_for(text, policy.group(cx.config, chat).industry)
