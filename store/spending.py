"""What each group has spent, by day and agent."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date

import redis

from protocol.chat import Chat
from protocol.spend import Spend
from protocol.units import DAY
from store.connection import key, script

_KEPT = 400 * DAY


class Spending:
    def __init__(self, client: redis.Redis) -> None:
        self._client = client
        self._reserve = script(client, "reserve")

    def on(self, day: date, chat: Chat) -> Spend:
        dollars, tokens = self._client.hmget(key("spend", chat.key, day), ["dollars", "tokens"])
        return Spend(dollars=float(dollars or 0), tokens=int(tokens or 0))

    def by_group(self, day: date) -> dict[int, Spend]:
        groups = sorted(map(int, self._client.smembers(key("spenders", day))))
        return {group: self.on(day, Chat(id=group)) for group in groups}

    def by_agent(self, days: Iterable[date], chat: Chat) -> dict[str, Spend]:
        pipe = self._client.pipeline(transaction=False)
        for day in days:
            pipe.hgetall(key("spend", chat.key, day))
        totals: dict[str, Spend] = defaultdict(Spend)
        for book in pipe.execute():
            for field, amount in book.items():
                unit, _, agent = field.decode().partition(":")
                if agent:
                    totals[agent] += Spend.model_validate({unit: float(amount)})
        return dict(totals)

    def reserve(self, day: date, chat: Chat, order: str, wanted: Spend, cap: Spend) -> Spend | None:
        """Less than `wanted` where the day has no more. None where the calls under way hold the rest."""
        keys = [key("spend", chat.key, day), key("holds", chat.key)]
        granted = self._reserve(
            keys, [order, key("order", ""), wanted.model_dump_json(), cap.model_dump_json()]
        )
        return Spend.model_validate_json(granted) if granted else None

    def book(self, day: date, chat: Chat, order: str, agent: str, spend: Spend) -> None:
        """Settles the order's reservation."""
        book, pipe = key("spend", chat.key, day), self._client.pipeline()
        for suffix in ("", f":{agent}"):
            pipe.hincrbyfloat(book, f"dollars{suffix}", spend.dollars)
            pipe.hincrby(book, f"tokens{suffix}", spend.tokens)
        pipe.hdel(key("holds", chat.key), order)
        pipe.sadd(key("spenders", day), chat.key)
        pipe.expire(key("spenders", day), _KEPT)
        pipe.expire(book, _KEPT)
        pipe.execute()
