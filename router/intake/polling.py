"""Hears one account. The library's own polling confirms an update before it is safe, so this loop is ours."""

import asyncio
import json
import shutil
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import timedelta
from functools import partial
from typing import Any

import structlog
from telegram import BotCommand
from telegram import error as errors

from config.runtime.bot_client import bot_for
from config.runtime.secrets import scrub
from config.runtime.settings import Config
from config.runtime.trust import network_fix
from config.runtime.wording import languages, words_in
from protocol.chat import Joined, Upgraded
from protocol.team import ENGLISH
from protocol.units import MINUTE
from router.intake.door import Door
from router.intake.updates import KINDS, Reader, bar_in
from store.errors import Outage
from store.inbox import Alert, Event
from store.presence import Bot
from store.server import DISK_RESERVE
from store.store import Store

log = structlog.get_logger()

POLL, _SLACK = 15, 5  # seconds that Telegram may hold a poll, and how much longer we wait for its answer
_REPEAT = 10 * MINUTE  # before the same trouble is reported again


class DiskFull(Exception):
    pass


class Intake:
    def __init__(self, account: str, token: str, store: Store, config: Callable[[], Config]) -> None:
        self._account, self._store, self._config = account, store, config
        self._bot = bot_for(token, config().telegram, patience=2 * _SLACK)
        self._door = Door(account, store.chats)
        self._offset: int | None = None
        self._noted = float("-inf")
        self._reported: dict[str, float] = {}
        self.introduced = asyncio.Event()

    async def listen(self, team_known: asyncio.Event) -> None:
        """Until cancelled. Polls only once the bots' usernames are known, as a message may name any."""
        pause = 0.0
        while True:
            try:
                if not self.introduced.is_set():
                    await self._introduce()
                await team_known.wait()
                await self._poll()
                pause = 0
            except errors.RetryAfter as flood:
                wait = flood.retry_after
                await asyncio.sleep(wait.total_seconds() if isinstance(wait, timedelta) else wait)
            except Outage:  # the worker in this process reports it
                await asyncio.sleep(0.5)
            except Exception as error:
                await self._report(error)
                pause = min(2 * pause + 0.25, 10)
                await asyncio.sleep(pause)

    async def offer_commands(self, menu: Sequence[str]) -> None:
        """Fills the menu that a slash opens. PassTo works without it."""
        await self.introduced.wait()
        for language in languages():
            words = words_in(language)
            commands = [BotCommand(command=name, description=words(f"menu.{name}")) for name in menu]
            try:
                await self._bot.set_my_commands(
                    commands, language_code=None if language == ENGLISH else language
                )
            except Exception as error:
                log.warning("bot.menu_not_set", problem=self._diagnose(error)[0])

    async def close(self) -> None:
        await self._bot.request.shutdown()

    async def _introduce(self) -> None:
        me = await self._bot.get_me()
        bot = Bot(id=me.id, username=me.username or "", is_router=self._account == self._config().router)
        await asyncio.to_thread(self._store.presence.introduce, self._account, bot)
        await self._note_poll()
        self.introduced.set()
        log.info("bot.listening", account=self._account, username=me.username)
        if self._account == self._config().router and not me.can_read_all_group_messages:
            log.warning(
                "bot.privacy_mode",
                effect=f"unless it is an admin, it hears /task@{me.username} but no plain mention",
                fix="in BotFather, /setprivacy, Disable; then remove the bot from the group and add it again",
            )

    async def _poll(self) -> None:
        try:
            updates = await self._get_updates()
        except errors.Conflict as conflict:
            if "deletewebhook" not in conflict.message.lower():
                raise
            await self._bot.delete_webhook(drop_pending_updates=False)
            log.warning("bot.webhook_removed", account=self._account)
            return
        if updates:
            # Store first: once the offset moves, Telegram will not send these again.
            await asyncio.to_thread(self._keep, updates)
        # No offset outlives the poll that confirms it, because after a quiet week ids start anywhere.
        ids = [update.get("update_id") for update in updates if isinstance(update, dict)]
        self._offset = max((number + 1 for number in ids if isinstance(number, int)), default=None)
        if time.monotonic() - self._noted > _SLACK:
            await self._note_poll()

    async def _get_updates(self) -> Any:
        """As plain JSON. `get_updates` would decode all before any is admitted, and fail on one odd one."""
        asked = {"offset": self._offset, "timeout": POLL, "allowed_updates": KINDS}
        async with asyncio.timeout(POLL + 2 * _SLACK):  # the read timeout starts again with each byte
            return await self._bot._post("getUpdates", asked, read_timeout=POLL + _SLACK)

    async def _note_poll(self, problem: str = "") -> None:
        self._noted = float("-inf") if problem else time.monotonic()
        await asyncio.to_thread(self._store.presence.note_poll, self._account, problem)

    def _keep(self, updates: list[Any]) -> None:
        config = self._config()
        if not config.redis_url and shutil.disk_usage(config.data_dir).free < DISK_RESERVE:
            raise DiskFull
        reader = Reader(
            account=self._account,
            username=self._bot.username,
            ours=_bot_ids(config),
            scrub=lambda text: text and scrub(config, text),
            admits=partial(self._door.admits, config),
        )
        events: list[Event] = []
        for raw in updates:
            try:
                event = reader.read(raw)
                if change := bar_in(raw):
                    self._store.presence.note_bar(self._account, *change)
                if isinstance(event, Upgraded):
                    self._door.note(config, event)
                if event and (self._account == config.router or not isinstance(event, Joined)):
                    event.model_dump_json()  # what cannot be stored must fail here, and alone
                    events.append(event)
            except Outage:
                raise
            except Exception:
                log.warning("update.set_aside", account=self._account, reason="its shape is unknown")
                self._store.inbox.set_aside(scrub(config, json.dumps(raw)))
        self._store.inbox.add(events)

    async def _report(self, error: Exception) -> None:
        problem, needs_operator = self._diagnose(error)
        with suppress(Outage):
            await self._note_poll(problem)
        kind = type(error).__name__
        if time.monotonic() - self._reported.get(kind, float("-inf")) < _REPEAT:
            return
        self._reported[kind] = time.monotonic()
        log.error("bot.not_heard", account=self._account, problem=problem)
        if needs_operator:
            alert = Alert(
                phrase="account", values={"account": self._account.capitalize(), "problem": problem}
            )
            try:
                await asyncio.to_thread(self._store.inbox.add, [alert])
            except Outage:
                del self._reported[kind]

    def _diagnose(self, error: Exception) -> tuple[str, bool]:
        match error:
            case errors.InvalidToken():
                fix = f"Get a new one from BotFather, set agents.{self._account}.token and restart PassTo."
                return f"Telegram refuses its token. {fix}", True
            case errors.Conflict():
                return (
                    "Another program polls with its token. Stop that program, or give it another bot.",
                    True,
                )
            case DiskFull():
                kept = "Telegram keeps new messages for 24 hours."
                return f"The disk of data_dir is full, so intake is paused. Free some space. {kept}", True
        said = str(error).partition(". Parsing")[0].partition("\n")[0]  # what follows is a whole HTML page
        cause = scrub(self._config(), f"{type(error).__name__}: {said}")[:200]
        fix = network_fix(cause, "Check the network and telegram.proxy.")
        return f"Telegram cannot be reached ({cause}). {fix}", False


def _bot_ids(config: Config) -> set[int]:
    return {bot_id for agent in config.agents.values() if (bot_id := agent.bot_id)}
