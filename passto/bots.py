"""Asks Telegram about a bot, for the commands that run beside the daemon."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import TypeVar

import httpx
import telegram
from telegram import error as errors

from config.runtime.settings import Telegram
from workers.sender import bot_for, gist_of

T = TypeVar("T")

PRIVACY_OFF = "In @BotFather send /setprivacy, choose @{username}, then Disable."
_TIMEOUT = 10


@asynccontextmanager
async def opened(token: str, settings: Telegram) -> AsyncIterator[telegram.Bot]:
    try:
        bot = bot_for(token, settings, _TIMEOUT)
    except (ValueError, httpx.InvalidURL):  # only the setting is validated, and not the environment
        raise errors.NetworkError("HTTPS_PROXY or ALL_PROXY is not an http or socks5 URL") from None
    try:
        yield bot
    finally:
        await bot.request.shutdown()


def call(settings: Telegram, token: str, method: Callable[[telegram.Bot], Awaitable[T]]) -> T:
    async def once() -> T:
        async with opened(token, settings) as bot:
            return await method(bot)

    return asyncio.run(once())


def cause_of(error: errors.TelegramError) -> str:
    if isinstance(error, errors.InvalidToken):  # its text may quote the token
        return "the token is refused"
    return gist_of(error).rstrip(". :")


def group_link(username: str, code: str = "passto") -> str:
    """Adds the bot to a group of the user's choice, and sends `/start@username code` there."""
    return f"https://t.me/{username}?startgroup={code}"


def private_link(username: str) -> str:
    return f"https://t.me/{username}?start=passto"
