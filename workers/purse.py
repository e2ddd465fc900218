"""The one way in which an order spends money: within its task's budget, and its group's day."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import TypeVar

from config.runtime.policy import daily_cap
from config.runtime.settings import Config
from protocol.failure import Cause, Failure
from protocol.spend import Charged, Spend
from protocol.wording import day_of
from store.errors import Outage
from store.orders import Claim
from store.spending import Spending
from workers.outcome import PutBack, once_redis_answers

C = TypeVar("C", bound=Charged)

WAITS_ITS_TURN = PutBack(0.5)


class Unaffordable(Exception):
    """Ends the try, from however deep in its work."""

    def __init__(self, outcome: Failure | PutBack) -> None:
        self.outcome = outcome


class Purse:
    """What one try at an order may spend, has set aside and has spent."""

    def __init__(self, spending: Spending, config: Config, claim: Claim, budget: Spend) -> None:
        self.budget = budget  # what the task had left when this try began
        self.fell_short = False  # the day had less than was last asked for
        self._spending, self._claim, self._cap = spending, claim, daily_cap(config)
        self._day = day_of(claim.at, config.timezone)
        self._granted: Spend | None = None
        self._spent = Spend()

    async def spent_on(self, work: Callable[["Purse"], Awaitable[C | PutBack]]) -> C | Failure | PutBack:
        """Earlier tries at the same order count too, so that a crash loop cannot pass a budget."""
        order, earlier = self._claim.order, Spend()
        if self._claim.tries > 1:
            earlier = await asyncio.to_thread(
                self._spending.earlier_tries, self._day, order.chat, order.id, as_holder=True
            )
            self.budget -= earlier
        result: C | Failure | PutBack
        try:
            result = await work(self)
        except Unaffordable as refusal:
            result = refusal.outcome
        except BaseException:  # a try that is cut short has cost something too
            with suppress(Outage):
                await asyncio.to_thread(self._book)
            raise
        if self._granted is not None:
            await once_redis_answers(self._book)
        return result if isinstance(result, PutBack) else result.but(spend=earlier + self._spent)

    @asynccontextmanager
    async def paying(self, dollars: float) -> AsyncIterator[None]:
        """For a request with a known price. It is charged unless it raises an error, so also on a cancel."""
        price = Spend(dollars=dollars)
        needed = self._spent + price
        if self.budget.dollars < needed.dollars - 1e-9:
            raise Unaffordable(Failure(cause=Cause.BUDGET))
        if not await self.set_aside(needed):
            raise Unaffordable(WAITS_ITS_TURN)
        if self.fell_short:
            raise Unaffordable(Failure(cause=Cause.DAILY_BUDGET))
        self.add(price)
        try:
            yield
        except Exception:
            self._spent -= price
            raise

    async def set_aside(self, total: Spend) -> bool:
        """False where the orders under way hold the rest of the day."""
        order = self._claim.order
        granted = await asyncio.to_thread(
            self._spending.reserve, self._day, order.chat, order.id, total, self._cap
        )
        self._granted = granted or self._granted
        self.fell_short = (self._granted or Spend()).falls_short_of(total)
        return granted is not None

    async def cover(self, total: Spend) -> Spend:
        """Gives what is set aside, which may be less."""
        if (self._granted or Spend()).falls_short_of(total):
            with suppress(Outage):
                await self.set_aside(total)
        return self._granted or Spend()

    def add(self, spend: Spend) -> None:
        self._spent += spend

    def _book(self) -> None:
        if self._granted is not None:
            order = self._claim.order
            self._spending.book(self._day, order.chat, order.id, order.agent, self._spent)
