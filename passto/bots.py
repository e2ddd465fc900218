"""Asks Telegram about a bot, for `init` and `doctor`. They use aiogram, which knows the newest Bot API."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import TypeVar

from aiogram import Bot
from aiogram.client.session.aiohttp import AiohttpSession
from aiogram.client.telegram import TelegramAPIServer
from aiogram.exceptions import (
    ClientDecodeError,
    TelegramAPIError,
    TelegramNetworkError,
    TelegramNotFound,
    TelegramUnauthorizedError,
)
from aiogram.methods import GetMe, TelegramMethod
from aiohttp_socks import ProxyConnectionError, ProxyError, ProxyTimeoutError

from config.runtime.proxy import proxy_for
from config.runtime.secret_shapes import scrub_shapes
from config.runtime.settings import Telegram
from config.runtime.trust import trust

T = TypeVar("T")

PRIVACY_OFF = "In @BotFather send /setprivacy, choose @{username}, then Disable."
TOKEN_REFUSED = (TelegramUnauthorizedError, TelegramNotFound)
TIMEOUT = 10


class _Session(AiohttpSession):
    """Takes the daemon's route and trusts its certificates. Every failure is a TelegramAPIError."""

    def __init__(self, settings: Telegram) -> None:
        root = settings.api_root
        super().__init__(
            proxy_for(root, settings.proxy), api=TelegramAPIServer.from_base(root), timeout=TIMEOUT
        )
        self._connector_init["ssl"] = trust()

    async def make_request(self, bot: Bot, method: TelegramMethod[T], timeout: int | None = None) -> T:  # noqa: ASYNC109
        try:
            return await super().make_request(bot, method, timeout)
        except ClientDecodeError:  # its text holds the whole answer
            raise TelegramNetworkError(method, "the answer is not the Bot API's") from None
        except (ProxyError, ProxyConnectionError, ProxyTimeoutError, OSError, EOFError) as error:
            raise TelegramNetworkError(method, f"{type(error).__name__}: {error}") from None

    async def close(self) -> None:
        """Without aiogram's pause of a quarter of a second, which `init` would make after every call."""
        if self._session:
            await self._session.close()


@asynccontextmanager
async def opened(token: str, settings: Telegram) -> AsyncIterator[Bot]:
    try:
        session = _Session(settings)
    except ValueError:  # only the setting is validated, and not the environment
        raise TelegramNetworkError(GetMe(), "HTTPS_PROXY or ALL_PROXY is not an http or socks5 URL") from None
    async with Bot(token, session) as bot:
        yield bot


def call(settings: Telegram, token: str, method: Callable[[Bot], Awaitable[T]]) -> T:
    async def once() -> T:
        async with opened(token, settings) as bot:
            return await method(bot)

    return asyncio.run(once())


def cause_of(error: TelegramAPIError) -> str:
    if isinstance(error, TOKEN_REFUSED):
        return "the token is refused"
    said = error.message.partition("\n")[0].removeprefix("Bad Request: ")
    return scrub_shapes(said).rstrip(". :")  # an error of the connection may quote the URL
