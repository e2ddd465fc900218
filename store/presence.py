"""Who is there: the bots behind the tokens, the workers that are alive, and the Router on duty."""

import re
from math import inf
from typing import Any

import redis

from protocol.chat import Bar, Chat
from protocol.core.journal import Result
from protocol.core.steps import Sent
from protocol.failure import Cause, Failure
from protocol.record import Fixed, Record
from store.connection import Clock, Transaction, key, script

_BOTS, _ALIVE, _ON_DUTY = key("bots"), key("alive"), key("on_duty")
_POLLS, _BARS = key("polls"), key("bots", "bars")
_REFUSALS = {
    "was kicked|not a member": Bar(how="removed"),
    "(enough|no) rights to send (text|a message)|chat_write_forbidden": Bar(how="muted"),
}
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

    def bars(self) -> dict[tuple[str, int], Bar]:
        """Those in force, by account and chat id."""
        found: Any = self._client.hgetall(_BARS)
        bars = (
            (field.decode().rpartition(" "), Bar.model_validate_json(raw)) for field, raw in found.items()
        )
        now = self._now()
        return {(account, int(chat)): bar for (account, _, chat), bar in bars if now < (bar.until or inf)}

    def note_bar(self, account: str, chat: int, bar: Bar | None, tx: Transaction | None = None) -> None:
        client = self._client if tx is None else tx
        if bar:
            client.hset(_BARS, f"{account} {chat}", bar.model_dump_json())
        else:
            client.hdel(_BARS, f"{account} {chat}")

    def note_post(self, tx: Transaction, account: str, chat: Chat, result: Result) -> None:
        """A bot is not told when all members are muted, and may have missed what it was told."""
        if isinstance(result, Sent) and result.place:
            self.note_bar(account, chat.id, None, tx)
        elif isinstance(result, Failure) and result.cause is Cause.TELEGRAM:
            for refusal, bar in _REFUSALS.items():
                if re.search(refusal, result.detail, re.IGNORECASE):
                    self.note_bar(account, chat.id, bar, tx)

    def beat(self, agent: str) -> None:
        self._client.hset(_ALIVE, agent, self._now())

    def last_beat(self, agent: str) -> float:
        return float(self._client.hget(_ALIVE, agent) or 0)

    def take_duty(self, holder: str) -> bool:
        """Takes or renews the Router's lease."""
        return bool(self._take_duty([_ON_DUTY], [holder, self._now(), DUTY]))

    def leave_duty(self, holder: str) -> None:
        self._take_duty([_ON_DUTY], [holder, self._now(), 0])
