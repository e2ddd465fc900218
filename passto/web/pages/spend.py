"""What was spent, by day, group and agent."""

import math
from collections import defaultdict
from collections.abc import Sequence
from datetime import date, timedelta
from functools import lru_cache

from config.runtime.policy import daily_cap
from passto.web.look import Look, Page
from protocol.wording import day_of
from router.features.usage import WARNING
from store.spending import Charge, Spending

_PERIODS = (7, 30, 90)


class Account:
    """One unit's charges. A model with no known price is counted in tokens, under a budget of its own."""

    def __init__(self, unit: str, budget: float, days: Sequence[date], charges: Sequence[Charge]) -> None:
        self.unit = unit
        self.budget = budget  # of one group for one day
        self.days = {day: defaultdict[str, float](float) for day in days}  # by agent
        self.groups: dict[int, dict[date, float]] = defaultdict(lambda: defaultdict(float))
        self.agents: dict[str, float] = defaultdict(float)
        for charge in charges:
            if charge.unit == unit:
                self.days[charge.day][charge.agent] += charge.amount
                self.groups[charge.group][charge.day] += charge.amount
                self.agents[charge.agent] += charge.amount

    @property
    def peak(self) -> float:
        return max(sum(agents.values()) for agents in self.days.values())

    @property
    def shows_budget(self) -> bool:
        """It holds for each group apart. One far above the spend would flatten the chart."""
        return len(self.groups) == 1 and self.budget <= 10 * self.peak

    @property
    def ticks(self) -> list[float]:
        """Round amounts, from nothing to the top of the chart."""
        highest = max(self.peak, self.budget if self.shows_budget else 0)
        power = 10.0 ** math.floor(math.log10(highest / 5))
        step = next(power * size for size in (1, 2, 5, 10) if 5 * power * size >= highest)
        return [step * n for n in range(math.ceil(highest / step) + 1)]


def show(look: Look) -> Page:
    period, group = look.choice("days", _PERIODS) or 30, look.number("group")
    today = day_of(look.now, look.config.timezone)
    days = [today - timedelta(back) for back in reversed(range(period))]
    spending = look.store.spending
    # Yesterday is still open too, to a call that began before midnight.
    charges = [charge for day in days[:-2] for charge in _closed(spending, day)] + _read(spending, days[-2:])
    chosen = [charge for charge in charges if group in (None, charge.group)]
    accounts = (Account(unit, budget, days, chosen) for unit, budget in daily_cap(look.config))
    return Page(
        "spend",
        periods=_PERIODS,
        period=period,
        group=group,
        today=today,
        warning=WARNING,
        chats=look.chats(charge.group for charge in charges),
        accounts=[account for account in accounts if account.agents],
    )


def _read(spending: Spending, days: Sequence[date]) -> list[Charge]:
    return [charge for charge in spending.charges(days) if charge.amount]


@lru_cache(max(_PERIODS))
def _closed(spending: Spending, day: date) -> list[Charge]:
    """Read only once, as it takes a command for each group."""
    return _read(spending, [day])
