"""One model turn: within the budgets, with a sign of life in the group meanwhile."""

import asyncio
from contextlib import suppress
from datetime import date, datetime
from itertools import count
from uuid import uuid4
from zoneinfo import ZoneInfo

import structlog

from config.secrets import scrub
from config.settings import Config
from config.wording import words_in
from protocol.failure import Cause, Failure
from protocol.orders import Call, Edit, Lane, Order, ShowTyping, Watchers
from protocol.spend import Spend
from protocol.text import lines
from protocol.turn import Answer
from store.errors import Outage
from store.store import Store
from workers.models import Models, fallback_of

log = structlog.get_logger()

_FIRST_SIGN, _SIGN_EVERY = 0.5, 5  # Telegram shows the typing sign for 5 s
_SIGNS_A_MINUTE = 60 // _SIGN_EVERY


class Thinker:
    def __init__(self, models: Models, store: Store) -> None:
        self._models, self._store = models, store

    async def think(self, config: Config, order: Order, call: Call) -> Answer | Failure:
        today, spent_today = await asyncio.to_thread(self._spent_today, config, order)
        day_cap = Spend(dollars=config.limits.daily_budget, tokens=config.limits.daily_tokens)
        if spent_today.reaches(day_cap):
            return Failure(cause=Cause.DAILY_BUDGET)
        left = call.budget.within(day_cap - spent_today)

        model = config.agents[order.agent].model
        model = fallback_of(config.models, model) if call.fallback else model
        signs = asyncio.create_task(self._show_life(order, call.watchers))
        try:
            result = await self._models.ask(config.models, model, call.prompt, left)
        finally:
            signs.cancel()

        try:
            await asyncio.to_thread(self._store.spending.book, today, order.chat, order.agent, result.spend)
        except Outage:  # the answer is worth more than its entry in the day's book
            log.warning("spend.not_booked", dollars=result.spend.dollars, tokens=result.spend.tokens)
        if isinstance(result, Failure) and result.cause is Cause.BUDGET and left != call.budget:
            return result.but(cause=Cause.DAILY_BUDGET)
        return type(result).model_validate_json(scrub(config, result.model_dump_json()))

    def _spent_today(self, config: Config, order: Order) -> tuple[date, Spend]:
        today = datetime.fromtimestamp(self._store.now(), ZoneInfo(config.timezone)).date()
        return today, self._store.spending.on(today, order.chat)

    async def _show_life(self, order: Order, watchers: Watchers | None) -> None:
        if watchers is None:
            return
        await asyncio.sleep(_FIRST_SIGN)
        for sign in count():
            minutes, rest = divmod(sign, _SIGNS_A_MINUTE)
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
                await asyncio.to_thread(self._store.orders.place, gesture)
            await asyncio.sleep(_SIGN_EVERY)
