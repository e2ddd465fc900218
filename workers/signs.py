"""Shows a group that long work is still going on."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from uuid import uuid4

from config.runtime.wording import words_in
from protocol.orders import Edit, Lane, Order, ShowTyping, Watchers
from protocol.text import lines
from store.errors import Outage
from store.store import Store

_FIRST, _EVERY = 0.5, 5  # Telegram shows the typing sign for 5 s


@contextmanager
def signs_of_life(store: Store, order: Order) -> Iterator[None]:
    signs = order.watchers and asyncio.create_task(_show(store, order, order.watchers))
    try:
        yield
    finally:
        if signs:
            signs.cancel()


async def _show(store: Store, order: Order, watchers: Watchers) -> None:
    await asyncio.sleep(_FIRST)
    for sign in count():
        minutes, rest = divmod(sign * _EVERY, 60)
        work: Edit | ShowTyping = ShowTyping(topic=watchers.topic)
        if minutes and not rest and watchers.ack and watchers.ack_text:
            progress = words_in(order.language)("ack.progress", minutes=minutes)
            work = Edit(place=watchers.ack, text=lines(watchers.ack_text, progress))
        gesture = Order(
            id=uuid4().hex,
            agent=watchers.account,
            lane=Lane.GESTURE,
            chat=order.chat,
            language=order.language,
            work=work,
            during=order.id,
        )
        with suppress(Outage):
            await asyncio.to_thread(store.orders.place, gesture)
        await asyncio.sleep(_EVERY)
