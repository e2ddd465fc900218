"""The Router's bot posts to an operator, with none of the fallbacks that would hide a refusal."""

import asyncio
import os
import re
from collections.abc import Awaitable, Callable
from functools import partial
from hashlib import sha256
from io import BytesIO

from telegram import Message

from config.runtime.settings import Config
from config.runtime.trust import network_fix
from config.runtime.wording import language_for, words_in
from passto.doctor.accounts import NETWORK
from passto.doctor.findings import Check, Finding, Level, within
from passto.doctor.live import specimens
from protocol.card import Card, File
from protocol.orders import Button, Send
from protocol.text import Text
from protocol.tools import Blob
from router.operating.notices import TEST_BUTTON
from workers.documents import LARGEST
from workers.sender import NotSent, NotServed, Rejected, Sender, Throttled, Unsure

SECONDS = 60
_NO_CHAT = re.compile(r"(?i)can't initiate|chat not found|blocked|deactivated")
_START = "As that user, open the Router's private chat and press Start. Or name another with --operator."
_LOCAL = "Run the Bot API server with --local, and let PassTo read its folder at the same path."
_BUG = "Telegram refuses what PassTo sends. Report it, with the output of `passto doctor --live --json`."


async def check_posts(config: Config, operator: int | None) -> list[Finding]:
    if operator is None:
        return [
            Finding(Level.WARN, "posts", "There is no operator to post to.", "Set operators in the config.")
        ]
    return await within(
        SECONDS, _post_all(config, operator), Finding(Level.FAIL, "posts", "Telegram gave no answer", NETWORK)
    )


async def _post_all(config: Config, operator: int) -> Check:
    token = config.agents[config.router].token
    assert token
    chat = _PrivateChat(config, token.get_secret_value(), operator)
    try:
        for what, trial in chat.trials().items():
            finding = await _tried(what, trial)
            yield finding
            if finding.fix not in ("", _BUG, _LOCAL):  # the rest would fail alike
                return
    finally:
        await chat.close()


async def _tried(what: str, trial: Callable[[], Awaitable[object]]) -> Finding:
    try:
        await trial()
    except Throttled as throttled:
        await asyncio.sleep(throttled.seconds)
        return await _tried(what, trial)
    except (Rejected, NotSent, Unsure) as trouble:
        return Finding(Level.FAIL, "posts", f"{what} failed ({trouble}).", _fix_for(trouble))
    return Finding(Level.OK, "posts", f"{what} works.")


def _fix_for(trouble: Exception) -> str:
    if isinstance(trouble, NotServed):
        return _LOCAL
    if not isinstance(trouble, Rejected):
        return network_fix(str(trouble), NETWORK)
    if "token" in str(trouble):
        return "Mend the Router's token first."
    return _START if _NO_CHAT.search(str(trouble)) else _BUG


class _PrivateChat:
    def __init__(self, config: Config, token: str, operator: int) -> None:
        self._sender = Sender(token, config.telegram)
        self._operator, self._words = operator, words_in(language_for(os.environ.get("LANG", "")))
        self._fullest, self._filed = specimens.hardest_cards(config, self._words)
        self._buttons = (Button(label=self._words("doctor.press"), data=TEST_BUTTON),)
        self._file_id = ""

    def trials(self) -> dict[str, Callable[[], Awaitable[object]]]:
        png = specimens.picture()
        picture = File(name="test.png", content=png, blob=Blob(digest=sha256(png).hexdigest(), size=len(png)))
        return {
            "The fullest card": partial(self._post, self._fullest),
            "Posting and editing a card as a file": self._post_file,
            "A download of that file": self._fetch_file,
            "A picture": partial(self._post, Card(text=Text(self._words("doctor.picture")), file=picture)),
            "Posting a button": partial(
                self._post, Card(text=Text(self._words("doctor.button"))), self._buttons
            ),
        }

    async def close(self) -> None:
        await self._sender.close()

    async def _post(self, card: Card, buttons: tuple[Button, ...] = ()) -> int:
        content = BytesIO(card.file.content) if card.file else None
        return await self._sender.send(self._operator, Send(card=card, buttons=buttons), None, content)

    async def _post_file(self) -> None:
        """Taking its button away is an edit, and the answer to that has the file's id."""
        posted = await self._post(self._filed, self._buttons)
        message = await self._sender.remove_buttons(self._operator, posted)
        if isinstance(message, Message) and message.document:
            self._file_id = message.document.file_id

    async def _fetch_file(self) -> None:
        if not (self._file_id and self._filed.file):
            raise Rejected("it was not posted")
        await self._sender.download(self._file_id, fetched := BytesIO(), LARGEST)
        if fetched.getvalue() != self._filed.file.content:
            raise NotSent("it came back changed")
