"""One bot, as Telegram sees it. Only reads: a poll would oust a running Router's."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from urllib.parse import urlsplit

from aiogram import Bot
from aiogram import exceptions as errors
from aiogram.enums import ChatMemberStatus
from aiogram.types import User

from config.runtime import policy
from config.runtime.settings import Config
from config.runtime.trust import network_fix
from passto.bots import PRIVACY_OFF, TOKEN_REFUSED, cause_of, opened
from passto.deep_links import group_link
from passto.doctor.admission import admitted_groups
from passto.doctor.findings import Check, Finding, Level, within
from protocol.chat import Chat

SECONDS = 30
NETWORK = "Check the network, telegram.proxy and telegram.api_root."

# Whether PassTo has seen this group become a supergroup.
Followed = Callable[[int], Awaitable[bool]]


async def check_account(config: Config, agent: str, token: str, followed: Followed) -> list[Finding]:
    late = Finding(Level.FAIL, agent, "Telegram gave no answer", NETWORK)
    return await within(SECONDS, _account(config, agent, token, followed), late)


async def _account(config: Config, agent: str, token: str, followed: Followed) -> Check:
    try:
        async with opened(token, config.telegram) as bot:
            me = await bot.get_me()
            yield Finding(Level.OK, agent, f"The token is @{me.username}'s.")
            async for finding in _Account(config, agent, bot, me, followed).findings():
                yield finding
    except TOKEN_REFUSED:
        fix = (
            f"Copy it again from @BotFather (/mybots, API Token) into agents.{agent}.token, or its variable."
        )
        yield Finding(Level.FAIL, agent, "Telegram refuses the token.", fix)
    except errors.TelegramRetryAfter:
        yield Finding(Level.WARN, agent, "Telegram is throttling this bot.", "Check again in a minute.")
    except errors.TelegramAPIError as error:
        cause = cause_of(error)
        yield Finding(Level.FAIL, "telegram", f"It cannot be reached ({cause}).", network_fix(cause, NETWORK))


@dataclass
class _Account:
    config: Config
    agent: str
    bot: Bot
    me: User
    followed: Followed

    async def findings(self) -> Check:
        if url := (await self.bot.get_webhook_info()).url:
            # Only the host, since a webhook's path is often its secret.
            text = f"A webhook sends its messages to {urlsplit(url).hostname}."
            yield self._found(Level.WARN, text, "PassTo removes it at start. Stop the program that set it.")
        if self.me.can_join_groups is False:
            fix = f"In @BotFather send /setjoingroups, choose @{self.me.username}, then Enable."
            yield self._found(Level.WARN, "It cannot be added to groups.", fix)
        groups = [chat for chat in admitted_groups(self.config) if self._posts_in(chat)]
        for findings in await asyncio.gather(*(self._in_group(chat.id) for chat in groups)):
            for finding in findings:
                yield finding
        if self.agent == self.config.router and self.me.can_read_all_group_messages:
            yield self._found(Level.OK, "Privacy mode is off.")
        elif self.agent == self.config.router and not groups:
            yield self._deaf(Level.WARN, "any group where it is not an admin")

    def _posts_in(self, chat: Chat) -> bool:
        speaks = policy.posts(self.config, self.agent, chat)
        return speaks and not policy.refusal(self.config, self.agent, chat, posting=True)

    async def _in_group(self, group: int) -> list[Finding]:
        try:
            chat = await self.bot.get_chat(group)
            member = await self.bot.get_chat_member(group, self.me.id)
        except errors.TelegramMigrateToChat as moved:
            new = moved.migrate_to_chat_id
            level = Level.WARN if await self.followed(group) else Level.FAIL
            fix = f"Replace {group} with {new} in the config."
            upgraded = Finding(level, "policy", f"Group {group} is now the supergroup {new}.", fix)
            return [upgraded, *await self._in_group(new)]
        except (errors.TelegramBadRequest, errors.TelegramForbiddenError) as error:
            return [self._absent(group, cause_of(error))]
        if member.status in ("left", "kicked") or not getattr(member, "is_member", True):
            return [self._absent(group, f"its status is {ChatMemberStatus(member.status).value}")]

        where = f'"{chat.title}" ({group})'
        if member.status in ("administrator", "creator"):
            return [self._found(Level.OK, f"It is an admin of {where}.")]
        found = [self._rights(where, chat.permissions, member)]
        if self.agent == self.config.router and not self.me.can_read_all_group_messages:
            found.append(self._deaf(Level.FAIL, where))
        return found

    def _rights(self, where: str, *grants: object) -> Finding:
        """A right can be taken from all the members, or from this one."""
        for right, what in ("can_send_messages", "messages"), ("can_send_documents", "files"):
            if any(getattr(grant, right, None) is False for grant in grants):
                fix = f"In the group's Permissions let @{self.me.username} send {what}, or make it an admin."
                return self._found(Level.FAIL, f"It may not send {what} in {where}.", fix)
        return self._found(Level.OK, f"It is in {where} and may post.")

    def _absent(self, group: int, cause: str) -> Finding:
        fix = f"Check the id, lift any ban, and add it: {group_link(self.me.username or '')}"
        return self._found(Level.FAIL, f"It is not in group {group} ({cause}).", fix)

    def _deaf(self, level: Level, where: str) -> Finding:
        text = f"Privacy mode is on: it hears /task@{self.me.username}, but no mention, in {where}."
        off = PRIVACY_OFF.format(username=self.me.username)
        return self._found(
            level, text, f"{off} Remove it from the group and add it again. Or make it an admin."
        )

    def _found(self, level: Level, text: str, fix: str = "") -> Finding:
        return Finding(level, self.agent, text, fix)
