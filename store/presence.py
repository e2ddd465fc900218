"""Who is there: the bots behind the tokens, the workers that are alive, and the Router on duty."""

from typing import Any

import redis

from protocol.record import Fixed, Record
from store.connection import Clock, key, script

_BOTS, _ALIVE, _ON_DUTY = key("bots"), key("alive"), key("on_duty")
_POLLS = key("polls")
DUTY = 4  # seconds after which another Router may take over


class Bot(Record):
    id: int
    username: Fixed
    is_router: bool | None = None  # the first release did not say


class Polling(Record):
    answered: float | None = None
    problem: Fixed = ""


class Presence:
    def __init__(self, client: redis.Redis, now: Clock) -> None:
        self._client, self._now = client, now
        self._take_duty = script(client, "take_duty")

    def bots(self) -> dict[str, Bot]:
        found: Any = self._client.hgetall(_BOTS)
        return {account.decode(): Bot.model_validate_json(raw) for account, raw in found.items()}

    def introduce(self, account: str, bot: Bot) -> None:
        self._client.hset(_BOTS, account, bot.model_dump_json())

    def polls(self) -> dict[str, Polling]:
        found: Any = self._client.hgetall(_POLLS)
        return {account.decode(): Polling.model_validate_json(raw) for account, raw in found.items()}

    def note_poll(self, account: str, problem: str = "") -> None:
        polling = (
            self.polls().get(account, Polling()).but(problem=problem)
            if problem
            else Polling(answered=self._now())
        )
        self._client.hset(_POLLS, account, polling.model_dump_json())

    def beat(self, agent: str) -> None:
        self._client.hset(_ALIVE, agent, self._now())

    def last_beat(self, agent: str) -> float:
        return float(self._client.hget(_ALIVE, agent) or 0)

    def take_duty(self, holder: str) -> bool:
        """Takes or renews the Router's lease."""
        return bool(self._take_duty([_ON_DUTY], [holder, self._now(), DUTY]))

    def leave_duty(self, holder: str) -> None:
        self._take_duty([_ON_DUTY], [holder, self._now(), 0])
