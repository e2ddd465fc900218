"""The daemon's client of Telegram, built from the settings. The Router polls with it, and workers post."""

import json
import os
from contextlib import AbstractAsyncContextManager
from typing import Any, cast

import httpx
import telegram
from telegram.request import HTTPXRequest

from config.runtime.proxy import proxy_for, route
from config.runtime.settings import Telegram

CONNECTIONS = 12


class _Request(HTTPXRequest):
    @staticmethod
    def parse_json_payload(payload: bytes) -> Any:
        """The library's own logs what is not JSON: a gateway's page, or people's messages cut short."""
        try:
            answer = json.loads(payload.decode(errors="replace"))
        except ValueError:
            raise telegram.error.TelegramError("Invalid server response") from None
        # The answer to a post echoes what it replies to. A shape that the library cannot decode would
        # make a failure of a post that has arrived.
        if isinstance(answer, dict) and isinstance(post := answer.get("result"), dict):
            post.pop("reply_to_message", None)
        return answer

    def stream(self, url: str) -> AbstractAsyncContextManager[httpx.Response]:
        return self._client.stream("GET", url, timeout=httpx.Timeout(60, connect=10, pool=20))


def streamed(bot: telegram.Bot, url: str) -> AbstractAsyncContextManager[httpx.Response]:
    """A download over the bot's own connections. The library's would hold the whole file in memory."""
    return cast(_Request, bot.request).stream(url)


def bot_for(token: str, settings: Telegram, patience: float = 20) -> telegram.Bot:
    os.environ["PTB_TIMEDELTA"] = "true"  # the library's only switch for the type of retry_after
    request = _Request(
        connection_pool_size=CONNECTIONS,
        connect_timeout=10,
        read_timeout=patience,
        write_timeout=20,
        media_write_timeout=120,
        pool_timeout=20,
        httpx_kwargs=route(proxy_for(settings.api_root, settings.proxy), httpx.Proxy),
    )
    root = settings.api_root
    return telegram.Bot(
        token, f"{root}/bot", f"{root}/file/bot", request=request, get_updates_request=request
    )
