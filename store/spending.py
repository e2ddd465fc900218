"""What each group has spent, by day and agent."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from typing import NamedTuple

import redis

from protocol.chat import Chat
from protocol.spend import Spend
from protocol.units import DAY
from store.connection import key, script

_KEPT = 400 * DAY
_BATCH = 30  # books that are read at once; other threads get their turn in between


class Charge(NamedTuple):
    """All that one agent spent in one group on one day, in one unit."""

    day: date
    group: int
    agent: str
    unit: str  # a field of Spend
    amount: float


class Spending:
    def __init__(self, client: redis.Redis) -> None:
        self._client = client
        self._reserve, self._book = script(client, "reserve"), script(client, "book")

    def on(self, day: date, chat: Chat) -> Spend:
        dollars, tokens = self._client.hmget(key("spend", chat.key, day), ["dollars", "tokens"])
        return Spend(dollars=float(dollars or 0), tokens=int(tokens or 0))

    def by_group(self, day: date) -> dict[int, Spend]:
        groups = sorted(map(int, self._client.smembers(key("spenders", day))))
        return {group: self.on(day, Chat(id=group)) for group in groups}

    def by_agent(self, days: Iterable[date], chat: Chat) -> dict[str, Spend]:
        totals: dict[str, Spend] = defaultdict(Spend)
        for charge in self._charges([(day, chat.key) for day in days]):
            totals[charge.agent] += Spend.model_validate({charge.unit: charge.amount})
        return dict(totals)

    def charges(self, days: Sequence[date]) -> list[Charge]:
        pipe = self._client.pipeline(transaction=False)
        for day in days:
            pipe.smembers(key("spenders", day))
        spenders = zip(days, pipe.execute(), strict=True)
        return list(self._charges([(day, int(group)) for day, groups in spenders for group in groups]))

    def reserve(self, day: date, chat: Chat, order: str, wanted: Spend, cap: Spend) -> Spend | None:
        """Less than `wanted` where the day has no more. None where the calls under way hold the rest."""
        keys = [key("spend", chat.key, day), key("holds", chat.key)]
        granted = self._reserve(
            keys, [order, key("order", ""), wanted.model_dump_json(), cap.model_dump_json()]
        )
        return Spend.model_validate_json(granted) if granted else None

    def book(self, day: date, chat: Chat, order: str, agent: str, spend: Spend) -> None:
        """Settles the order's reservation."""
        self._charge(day, chat, order, agent, spend.model_dump_json(), 1)

    def is_running_up(self, chat: Chat, order: str) -> bool:
        """Whether a worker has set money aside for the order, and not yet said what it spent."""
        pipe = self._client.pipeline(transaction=False)
        pipe.hexists(key("holds", chat.key), order)
        pipe.hexists(key("order", order), "holder")
        return all(pipe.execute())

    def earlier_tries(self, day: date, chat: Chat, order: str, *, as_holder: bool = False) -> Spend:
        """What they cost. One that a kill cut off is booked now, at all that was reserved for it."""
        return self._charge(day, chat, order, "", "", int(as_holder))

    def _charge(self, day: date, chat: Chat, order: str, *how: str | int) -> Spend:
        keys = [
            key("spend", chat.key, day),
            key("holds", chat.key),
            key("spenders", day),
            key("order", order),
        ]
        dollars, tokens = self._book(keys, [order, chat.key, int(_KEPT), *how])
        return Spend(dollars=float(dollars or 0), tokens=int(tokens or 0))

    def _charges(self, books: Sequence[tuple[date, int]]) -> Iterator[Charge]:
        for start in range(0, len(books), _BATCH):
            batch, pipe = books[start : start + _BATCH], self._client.pipeline(transaction=False)
            for day, group in batch:
                pipe.hgetall(key("spend", group, day))
            for (day, group), book in zip(batch, pipe.execute(), strict=True):
                for field, amount in book.items():
                    unit, _, agent = field.decode().partition(":")
                    if agent:
                        yield Charge(day, group, agent, unit, float(amount))
