"""The one way out to Telegram. A sender has one token, and so can never speak as another bot."""

import asyncio
import re
import shutil
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import partial
from pathlib import Path
from typing import IO, Any
from urllib.parse import quote

import httpx
import telegram
from telegram import error as errors

from config.runtime.bot_client import bot_for, streamed
from config.runtime.settings import Telegram
from protocol.card import Card, File
from protocol.orders import Send
from protocol.pieces import PIECE, size_of
from protocol.text import Text

LARGEST_UPLOAD = 50_000_000
_NO_PREVIEW = telegram.LinkPreviewOptions(is_disabled=True)
# A server error with a reason, such as "restart", is also the answer to a send that was under way.
_REFUSED = re.compile(r"(?i)^(internal server error(?!:)|bad gateway|service unavailable|too many requests)")
_NEVER_LEFT = (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout, httpx.ProxyError)


class NotSent(Exception):
    """It did not arrive, and may on another try."""


class Throttled(NotSent):
    def __init__(self, seconds: float) -> None:
        super().__init__(f"too many requests, retry after {seconds:g} s")
        self.seconds = seconds


class Moved(NotSent):
    def __init__(self, chat: int) -> None:
        super().__init__("the group became a supergroup")
        self.chat = chat


class Rejected(Exception):
    """It did not arrive, and another try would end the same way."""


class NotServed(Rejected):
    """A team's own Bot API server has no route for files. It can only put them in a shared folder."""


class Unsure(Exception):
    """Nobody knows whether it arrived."""


class Sender:
    def __init__(self, token: str, settings: Telegram) -> None:
        self._bot = bot_for(token, settings)
        self._fetcher = bot_for(token, settings)  # so that downloads take no connection from posts
        self._is_self_hosted = settings.api_root != Telegram().api_root

    async def send(
        self, chat: int, work: Send, reply_to: int | None, content: IO[bytes] | None = None
    ) -> int:
        """`content` is that of the card's file."""
        text, file = work.card.text, work.card.file
        common: dict[str, Any] = {
            "message_thread_id": work.topic,
            "disable_notification": not work.card.rings,
            "reply_markup": _keyboard(work),
            "reply_parameters": reply_to
            and telegram.ReplyParameters(reply_to, allow_sending_without_reply=True),
        }
        with _sorted_errors():
            if file and content:
                send, _ = self._ways_for(file)
                message = await send(chat, _upload(file, content), **_captioned(text), **common)
            else:
                message = await self._bot.send_message(
                    chat, text.plain, entities=_entities(text), link_preview_options=_NO_PREVIEW, **common
                )
        return message.message_id

    async def replace(self, chat: int, message: int, work: Send, content: IO[bytes] | None = None) -> None:
        text, file = work.card.text, work.card.file
        common: dict[str, Any] = {"chat_id": chat, "message_id": message, "reply_markup": _keyboard(work)}
        with _sorted_errors():
            if file and content:
                _, kind = self._ways_for(file)
                media = kind(_upload(file, content, attach=True), **_captioned(text))
                await self._bot.edit_message_media(media, **common)
            else:
                await self._bot.edit_message_text(
                    text.plain, entities=_entities(text), link_preview_options=_NO_PREVIEW, **common
                )

    def _ways_for(self, file: File) -> tuple[Callable[..., Awaitable[telegram.Message]], Callable[..., Any]]:
        """How it is sent, and how it is edited into a message."""
        if file.is_picture:
            return self._bot.send_photo, telegram.InputMediaPhoto
        if file.is_video:
            return partial(self._bot.send_video, supports_streaming=True), telegram.InputMediaVideo
        return self._bot.send_document, telegram.InputMediaDocument

    async def reword(self, chat: int, message: int, text: Text, *, is_caption: bool) -> None:
        """Also takes its buttons away."""
        if not is_caption:
            await self.replace(chat, message, Send(card=Card(text=text)))
            return
        with _sorted_errors():
            await self._bot.edit_message_caption(chat, message, **_captioned(text))

    async def check_token(self) -> None:
        with _sorted_errors():
            await self._bot.get_me()

    async def download(self, file_id: str, target: IO[bytes], most: int) -> None:
        with _sorted_errors():
            file = await self._fetcher.get_file(file_id)
        if (file.file_size or 0) > most:
            raise Rejected("file is too big")
        if not file.file_path:
            raise Rejected("Telegram gave no path to the file")
        target.seek(0)
        target.truncate()
        if "://" in file.file_path:
            await self._fetch(file.file_path, target, most)
        else:  # a Bot API server of one's own, with --local
            await asyncio.to_thread(_copy, Path(file.file_path), target)

    async def _fetch(self, url: str, target: IO[bytes], most: int) -> None:
        try:
            async with streamed(self._fetcher, quote(url, safe=":/@[]%")) as response:
                if response.status_code == 404 and self._is_self_hosted:
                    raise NotServed("HTTP 404")
                if not response.is_success:
                    may_pass = response.is_server_error or response.status_code == 429
                    raise (NotSent if may_pass else Rejected)(f"HTTP {response.status_code}")
                async for piece in response.aiter_bytes(PIECE):
                    if target.tell() + len(piece) > most:
                        raise Rejected("file is too big")
                    target.write(piece)
        except httpx.HTTPError as error:
            raise NotSent(type(error).__name__) from None  # its text may hold the URL, and so the token

    async def remove_buttons(self, chat: int, message: int) -> telegram.Message | bool:
        """Gives the message, unless it had none."""
        with _sorted_errors():
            return await self._bot.edit_message_reply_markup(chat, message)
        return False

    async def react(self, chat: int, message: int) -> None:
        with _sorted_errors():
            await self._bot.set_message_reaction(chat, message, "👀")

    async def show_typing(self, chat: int, topic: int | None) -> None:
        with _sorted_errors():
            await self._bot.send_chat_action(chat, "typing", message_thread_id=topic)

    async def pop_up(self, query: str, text: str) -> None:
        with _sorted_errors():
            await self._bot.answer_callback_query(query, text)

    async def close(self) -> None:
        for bot in (self._bot, self._fetcher):
            await bot.request.shutdown()


def _copy(source: Path, target: IO[bytes]) -> None:
    with source.open("rb") as file:
        shutil.copyfileobj(file, target)


def _upload(file: File, content: IO[bytes], *, attach: bool = False) -> telegram.InputFile:
    if size_of(content) > LARGEST_UPLOAD:
        raise Rejected("the file is larger than 50 MB")
    return telegram.InputFile(content, file.name, attach=attach, read_file_handle=False)


def _captioned(text: Text) -> dict[str, Any]:
    return {"caption": text.plain, "caption_entities": _entities(text)}


def _entities(text: Text) -> list[telegram.MessageEntity]:
    return [
        telegram.MessageEntity(m.type, m.offset, m.length, url=m.url, language=m.language) for m in text.marks
    ]


def _keyboard(work: Send) -> telegram.InlineKeyboardMarkup | None:
    row = [telegram.InlineKeyboardButton(button.label, callback_data=button.data) for button in work.buttons]
    return telegram.InlineKeyboardMarkup([row]) if row else None


def gist_of(error: errors.TelegramError) -> str:
    return error.message.partition(". Parsing")[0]  # what follows is a whole HTML page


@contextmanager
def _sorted_errors() -> Iterator[None]:
    """Sorts the library's errors by what they say of the message's fate."""
    try:
        yield
    except errors.RetryAfter as error:
        wait = error.retry_after
        raise Throttled(wait.total_seconds() if isinstance(wait, timedelta) else wait) from None
    except errors.ChatMigrated as error:
        raise Moved(error.new_chat_id) from None
    except errors.InvalidToken:
        raise Rejected("the bot's token is refused") from None
    except (errors.BadRequest, errors.Forbidden) as error:
        if "not modified" not in error.message:
            raise Rejected(error.message) from None
    except errors.TelegramError as error:
        said = gist_of(error)
        if "too large" in said.lower():
            raise Rejected(said) from None
        # A gateway that gave up waiting may still have passed the message on, so only these are sure.
        was_refused = not isinstance(error.__cause__, httpx.HTTPError) and _REFUSED.search(said)
        if was_refused or isinstance(error.__cause__, _NEVER_LEFT):
            raise NotSent(said) from None
        raise Unsure(said) from None
