"""Polls a bot for as long as `passto init` waits for something to happen in Telegram."""

import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeVar

from aiogram import Bot
from aiogram.exceptions import TelegramConflictError, TelegramNetworkError, TelegramServerError
from aiogram.methods import TelegramMethod
from aiogram.types import Update, User
from pydantic import ValidationError

from config.runtime.settings import Telegram
from passto.bots import TIMEOUT, call
from passto.setup.dialogue import Dialogue
from passto.setup.plan import Account
from router.intake.updates import KINDS

T = TypeVar("T")

_POLL = 10
_NEEDED = ("message_id", "date", "chat", "from", "sender_chat", "text")


class _Poll(TelegramMethod[list[dict[str, Any]]]):
    """Undecoded, since aiogram fails on a message of a new shape, and takes minutes over nested styles."""

    __returning__ = list[dict[str, Any]]
    __api_method__ = "getUpdates"

    offset: int | None
    timeout: int
    allowed_updates: list[str] = [*KINDS, "managed_bot"]


@dataclass(frozen=True)
class Listener:
    settings: Telegram
    account: Account

    def call(self, method: Callable[[Bot], Awaitable[T]]) -> T:
        return call(self.settings, self.account.token.get_secret_value(), method)

    def get_ready(self, dialogue: Dialogue) -> bool:
        """False where a webhook stays in the way."""
        if self.call(lambda bot: bot.get_webhook_info()).url:
            if not dialogue.agrees(f"{self.webhook_problem} Remove the webhook?"):
                return False
            self.call(lambda bot: bot.delete_webhook())
        with suppress(TelegramNetworkError, TelegramServerError):
            self._poll(None)  # until then, Telegram applies the filter that an earlier program has left
        return True

    @property
    def webhook_problem(self) -> str:
        return f"@{self.account.username} has a webhook, so its messages go to another program."

    def updates(self, patience: float) -> Iterator[Update]:
        end, offset = time.monotonic() + patience, None
        while (left := end - time.monotonic()) > 0:
            try:
                batch = self._poll(offset, min(_POLL, int(left) + 1))
            except (TelegramNetworkError, TelegramServerError):  # it should not cost all the answers so far
                time.sleep(1)
                continue
            offset = batch[-1]["update_id"] + 1 if batch else None
            yield from filter(None, map(_decoded, batch))

    def forget(self) -> None:
        with suppress(TelegramConflictError):  # then another program has taken the messages
            if newest := self._poll(offset=-1):
                self._poll(newest[-1]["update_id"] + 1)

    def _poll(self, offset: int | None, seconds: int = 0) -> list[dict[str, Any]]:
        return self.call(lambda bot: bot(_Poll(offset=offset, timeout=seconds), seconds + TIMEOUT))


def _decoded(raw: dict[str, Any]) -> Update | None:
    message = {field: value for field, value in (raw.get("message") or {}).items() if field in _NEEDED}
    try:
        return Update.model_validate(
            {"update_id": 0, "message": message or None, "managed_bot": raw.get("managed_bot")}
        )
    except ValidationError:
        return None


def introduced(user: User) -> str:
    """With the id, since anybody can take any name."""
    handle = f"@{user.username}, " if user.username else ""
    return f"{user.full_name} ({handle}id {user.id})"
