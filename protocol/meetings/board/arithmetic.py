"""The board's sums. None is a result that lacks a figure, and is never counted as zero."""

import math
from dataclasses import dataclass
from fractions import Fraction

from protocol.meetings.board.forms import Costed, Priced

NEVER = math.inf


@dataclass(frozen=True)
class Accounts:
    monthly_profit: float | None
    break_even: float | None  # units a month
    capital: float | None
    payback: float | None  # months


def profit(figures: Priced) -> float | None:
    """As a percentage of the price."""
    price, cost = _exact(figures.unit_price), _exact(figures.unit_cost)
    return None if price is None or cost is None else float(100 * (price - cost) / price)


def accounts(figures: Costed) -> Accounts:
    price, cost = _exact(figures.unit_price), _exact(figures.unit_cost)
    units, fixed = _exact(figures.monthly_units), _exact(figures.monthly_fixed_costs)
    upfront, stock = _exact(figures.upfront_cost), _exact(figures.stock_units)
    monthly = break_even = capital = payback = None
    if price is not None and cost is not None and fixed is not None:
        break_even = float(math.ceil(fixed / (price - cost))) if price > cost else NEVER
        if units is not None:
            monthly = float((price - cost) * units - fixed)
    if upfront is not None and stock is not None and cost is not None:
        capital = float(upfront + stock * cost)
    if monthly is not None and capital is not None:
        payback = capital / monthly if monthly > 0 else NEVER
    return Accounts(monthly, break_even, capital, payback)


@dataclass(frozen=True)
class Batch:
    """The stock taken alone, which is all there is to a single order."""

    profit: float  # once it is sold, before fixed costs
    units_to_recover: float  # whose sales bring the capital back


def batch(figures: Costed) -> Batch | None:
    price, stock, capital = map(_exact, (figures.unit_price, figures.stock_units, accounts(figures).capital))
    if not (price and stock and capital is not None):
        return None
    units = math.ceil(capital / price)
    return Batch(float(stock * price - capital), float(units) if units <= stock else NEVER)


def _exact(figure: float | None) -> Fraction | None:
    """As it was written: in floats, 0.88 against 1.10 leaves a hair more than 20%."""
    return None if figure is None else Fraction(str(figure))
