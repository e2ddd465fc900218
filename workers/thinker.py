"""One model turn, within the budgets."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from config.runtime.policy import daily_cap
from config.runtime.settings import Config
from protocol.failure import Cause, Failure
from protocol.orders import Call
from protocol.spend import Spend
from protocol.turn import Answer, Image, Prompt
from protocol.wording import day_of
from store.errors import Outage
from store.files import TaskFiles
from store.orders import Claim
from store.store import Store
from workers import documents
from workers.losses import LossReporter
from workers.models import Models, fallback_of, first_spend
from workers.outcome import PutBack, once_redis_answers
from workers.reasons import asking_for_reason, with_reason_apart
from workers.tools import Toolbox
from workers.tools.context import whole


@dataclass
class _Reservation:
    """What one call has set aside of its group's day."""

    reserve: Callable[[Spend], Spend | None]
    granted: Spend = field(default_factory=Spend)
    fell_short: bool = False

    async def raise_to(self, wanted: Spend) -> bool:
        """False where the calls under way hold the rest of the day."""
        granted = await asyncio.to_thread(self.reserve, wanted)
        self.granted = granted or self.granted
        self.fell_short = self.granted.falls_short_of(wanted)
        return granted is not None

    async def cover(self, needed: Spend) -> Spend:
        if self.granted.falls_short_of(needed):
            with suppress(Outage):
                await self.raise_to(needed)
        return self.granted


@dataclass(frozen=True)
class Thinker:
    models: Models
    toolbox: Toolbox
    store: Store
    losses: LossReporter

    async def think(
        self, config: Config, claim: Claim, call: Call, files: TaskFiles
    ) -> Answer | Failure | PutBack:
        """Earlier tries at the same order count too, so that a crash loop cannot pass a budget."""
        if claim.tries == 1:
            return await self._try(config, claim, call, files)
        order, day = claim.order, day_of(claim.at, config.timezone)
        spent = await asyncio.to_thread(
            self.store.spending.earlier_tries, day, order.chat, order.id, as_holder=True
        )
        if spent.reaches(call.budget):
            return Failure(cause=Cause.BUDGET, spend=spent)
        result = await self._try(config, claim, call.but(budget=call.budget - spent), files)
        return result if isinstance(result, PutBack) else result.but(spend=spent + result.spend)

    async def _try(
        self, config: Config, claim: Claim, call: Call, files: TaskFiles
    ) -> Answer | Failure | PutBack:
        order = claim.order
        model = call.model or config.agents[order.agent].model
        model = fallback_of(config.models, model) if call.fallback else model
        prompt = await self._completed(config, order.agent, call, files)
        await self.losses.of_tools(config, self.toolbox.problems)

        day, spending = day_of(claim.at, config.timezone), self.store.spending
        reservation = _Reservation(
            partial(spending.reserve, day, order.chat, order.id, cap=daily_cap(config))
        )
        if not await reservation.raise_to(first_spend(config.models, model, prompt).within(call.budget)):
            return PutBack(0.5)

        spends: list[Spend] = []

        def book() -> None:
            spending.book(day, order.chat, order.id, order.agent, sum(spends, Spend()))

        try:
            result = await self.models.ask(
                config.models, model, prompt, call.budget, spends.append, reservation.cover
            )
        except asyncio.CancelledError:  # it has cost something too
            with suppress(Outage):
                await asyncio.to_thread(book)
            raise
        await once_redis_answers(book)

        if isinstance(result, Answer):
            await self.losses.of_model(config, prompt, result)
            effects = {tool.name: tool.effect for tool in prompt.tools}
            calls = (with_reason_apart(each).but(effect=effects.get(each.name)) for each in result.calls)
            return result.but(calls=tuple(calls))
        return (
            result.but(cause=Cause.DAILY_BUDGET)
            if result.cause is Cause.BUDGET and reservation.fell_short
            else result
        )

    async def _completed(self, config: Config, agent: str, call: Call, files: TaskFiles) -> Prompt:
        images = []
        for name, blob in call.pictures.items():
            picture = await documents.read(name, await asyncio.to_thread(whole, files, blob))
            images.append(Image(name=name, media_type=picture.image_type or "", content=picture.image))
        tools = await self.toolbox.offer(config, agent, call.tools) if call.tools else ()
        engines = {tool.name: tool for tool in call.prompt.tools}
        tools = (*(asking_for_reason(tool) for tool in tools if tool.name not in engines), *engines.values())
        return call.prompt.but(images=tuple(images), tools=tools)
