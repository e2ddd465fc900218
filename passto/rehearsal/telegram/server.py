"""The Bot API on loopback for the bots, and plain methods for the members."""

import inspect
import json
import math
import re
import threading
import time
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import Any, TypeVar

from aiohttp import web

from passto.rehearsal.loopback import Loopback
from passto.rehearsal.telegram.bot_api import METHODS, BotApi
from passto.rehearsal.telegram.chats import Bot, Chats, File, Message, Raw, standing
from passto.rehearsal.telegram.entities import as_typed
from passto.rehearsal.telegram.faults import Call, ErrorPage, HangUp, Hook, Refusal

T = TypeVar("T")

MEMBER = 41
_FIRST_BOT = 7_000_000_001
_TICK = 0.05
_POSTING = {"sendmessage", "senddocument", "sendphoto"}
_PLAIN_FIELDS = {"text", "caption", "callback_query_id"}  # the others are JSON, where they parse as such


class Telegram(Loopback):
    """Safe to use from any thread. The hooks run on the server's, around each call with a valid token."""

    def __init__(self) -> None:
        self._chats = Chats()
        self._changed = threading.Condition()
        self._revision = 0
        self._queries = count(1)
        self.bots = self._chats.bots
        self.popups = self._chats.popups
        self.changes = self._chats.changes  # a message is listed again whenever it changes
        self.names, self.locales = self._chats.names, self._chats.locales
        self.muted = self._chats.muted
        self.calls: list[Call] = []
        self.pace: int | None = None  # posts that a bot may make in a group in any minute
        self.flooded: list[Call] = []  # those that it was refused for that
        self.before: Hook | None = None
        self.after: Hook | None = None
        super().__init__(self._serve)

    def add_bot(self, name: str, reads_all: bool = False) -> Bot:
        """With `reads_all`, privacy mode is off. Without it, a plain mention never arrives."""
        with self._changed:
            bot_id = _FIRST_BOT + len(self.bots)
            self.bots[name] = Bot(name, bot_id, f"{bot_id}:{f'stand-in-{bot_id}':x<35}", reads_all)
            return self.bots[name]

    def make_bot(self, link: str, user: int = MEMBER) -> Bot:
        """A user opens a link of the form t.me/newbot/MANAGER/USERNAME, and confirms."""
        asked = re.fullmatch(r"https://t\.me/newbot/(\w+)_bot/(\w{1,28})_bot(?:\?name=\S+)?", link)
        with self._changed:
            if not (asked and self.bots[asked[1]].manages_bots) or asked[2] in self.bots:
                raise ValueError(f"Telegram makes no bot of {link}")
            manager, made = self.bots[asked[1]], self.add_bot(asked[2])
            made.manager = manager.name
            manager.updates.add({"managed_bot": {"user": self._chats.member(user), "bot": made.user}})
        return made

    def say(
        self,
        text: str,
        chat: int,
        *,
        user: int = MEMBER,
        reply_to: Message | None = None,
        topic: int | None = None,
        to: str | None = None,
        file: File | None = None,
        photo: bool = False,
        album: str | None = None,
        **extra: Any,
    ) -> Message:
        """`extra` overrides raw fields, and None drops one. Beside media, the text is the caption."""
        text, entities = as_typed(text)
        with self._changed:
            to = (to or next(iter(self.bots))) if chat > 0 else None
            sender = self._chats.member(user)
            message = Message(chat, sender, [text], entities, to=to, topic=topic, reply_to=reply_to)
            message.file, message.medium = file, "photo" if photo else "document"
            message.extra = {"media_group_id": album} | extra
            self._chats.announce("message", self._chats.add(message))
            self._notify()
        return message

    def edit(self, message: Message, text: str) -> None:
        with self._changed:
            text, message.entities = as_typed(text)
            message.versions.append(text)
            message.edit_date = int(time.time())
            self.changes.append(message)
            self._chats.announce("edited_message", message)
            self._notify()

    def press(self, message: Message, index: int, user: int = MEMBER) -> str:
        """Presses a button, even one that has been removed since. Returns its key in `popups`."""
        with self._changed:
            data, bot = message.last_buttons[index].data, self.bots[str(message.bot)]
            query = str(next(self._queries))
            self._chats.queries[query] = bot.name
            sender = self._chats.member(user)
            press = {"id": query, "from": sender, "chat_instance": str(message.chat), "data": data}
            bot.updates.add({"callback_query": press | {"message": self._chats.raw(bot, message)}})
        return query

    def add_to_group(self, bot: str, chat: int, user: int = MEMBER) -> None:
        with self._changed:
            self.bots[bot].standing[chat] = standing("left")
            self.set_status(bot, chat, "member", user=user)
            joined = {"new_chat_members": [self.bots[bot].user]}
            notice = Message(chat, self._chats.member(user), [""], extra=joined)
            self._chats.announce("message", notice, to_all=True)

    def set_status(
        self, bot: str, chat: int, status: str, *, may_post: bool = True, user: int = MEMBER
    ) -> None:
        """One of member, administrator, restricted (with `may_post`), left and kicked. The bot is told."""
        with self._changed:
            account = self.bots[bot]
            old = account.membership(chat)
            account.standing[chat] = standing(status, may_post=may_post)
            sender = self._chats.member(user)
            change = {"chat": self._chats.raw_chat(chat), "from": sender, "date": int(time.time())}
            members = {"old_chat_member": old, "new_chat_member": account.membership(chat)}
            account.updates.add({"my_chat_member": change | members})

    def upgrade(self, old: int, new: int) -> None:
        """A bot is told that it joined the new chat before it is told why."""
        with self._changed:
            self._chats.upgraded[old] = new
            for bot in self.bots.values():
                if bot.is_in(old) and new not in bot.standing:
                    bot.standing[new] = standing("left")
                    self.set_status(bot.name, new, bot.status(old))
            for chat, extra in (old, {"migrate_to_chat_id": new}), (new, {"migrate_from_chat_id": old}):
                notice = Message(chat, self._chats.member(MEMBER), [""], extra=extra)
                self._chats.announce("message", notice, to_all=True)

    def host_yourself(self, local: Path | None = None) -> None:
        """Becomes a team's own server, with no route for files. With --local it puts them in a folder."""
        self._chats.serves_files, self._chats.folder = False, local

    def delete(self, message: Message) -> None:
        """No bot is told."""
        with self._changed:
            message.deleted = True
            self.changes.append(message)
            self._notify()

    def deliver(self, bot: str, update: Raw) -> None:
        """Queues any update, well-formed or not, under the next id."""
        self.bots[bot].updates.add(update, always=True)

    def redeliver(self, message: Message) -> None:
        """The bots that heard a member's message hear it again, under new update ids."""
        with self._changed:
            self._chats.announce("message", message)

    def posts(self, chat: int | None = None) -> list[Message]:
        with self._changed:
            return list(self._chats.posts[chat])

    def wait(self, condition: Callable[[], T | None], timeout: float = 20) -> T:
        """Returns the condition's first true value. It runs unlocked, so a slow one delays no bot."""
        deadline = time.monotonic() + timeout
        while True:
            revision = self._revision
            if result := condition():
                return result
            if time.monotonic() >= deadline:
                latest = "".join(f"\n  {post!r}" for post in self.posts()[-12:]) or " none"
                raise TimeoutError(f"Still waiting after {timeout:g} s. The latest posts:{latest}")
            with self._changed:
                if revision == self._revision:
                    self._changed.wait(_TICK)

    def _notify(self) -> None:
        with self._changed:
            self._revision += 1
            self._changed.notify_all()

    async def _serve(self, request: web.Request) -> web.Response:
        try:
            if request.path.startswith("/file/"):
                return web.Response(body=await self._download(request.path))
            return web.json_response({"ok": True, "result": await self._answer(request)})
        except Refusal as refusal:
            return _refused(refusal)
        except ErrorPage as page:
            html = f"<html><body><h1>Error {page.status}</h1></body></html>"
            return web.Response(status=page.status, text=html, content_type="text/html")
        except HangUp:
            if request.transport:
                request.transport.abort()
            return web.Response()
        finally:
            self._notify()

    async def _answer(self, request: web.Request) -> object:
        path = re.fullmatch(r"/bot([^/]+)/(\w+)", request.path)
        if not path:
            raise Refusal(404, "Not Found")
        bot = self._owner(path[1])
        call = Call(bot.name, path[2], await _params(request))
        self.calls.append(call)
        await _run(self.before, call)
        result = await self._perform(bot, call)
        self._notify()
        await _run(self.after, call)
        return result

    async def _download(self, url_path: str) -> bytes:
        """The hooks see it as a call of the method `download`."""
        path = re.fullmatch(r"/file/bot([^/]+)/documents/(.+)", url_path)
        if not (path and self._chats.serves_files) or path[2] not in (bot := self._owner(path[1])).files:
            raise Refusal(404, "Not Found")
        call = Call(bot.name, "download", {"file_id": path[2]})
        self.calls.append(call)
        await _run(self.before, call)
        await _run(self.after, call)
        return bot.files[path[2]].content

    def _owner(self, token: str) -> Bot:
        with self._changed:
            bot = next((bot for bot in self.bots.values() if bot.token == token), None)
        if not bot:
            raise Refusal(401, "Unauthorized")
        return bot

    async def _perform(self, bot: Bot, call: Call) -> object:
        name = call.method.lower()
        if name == "getupdates":
            bot.polls += 1
            self._notify()
            if bot.webhook:
                raise Refusal(
                    409,
                    "Conflict: can't use getUpdates method while webhook is active; "
                    "use deleteWebhook to delete the webhook first",
                )
            return await bot.updates.poll(call.params)
        if name not in METHODS:
            raise Refusal(404, "Not Found: method not found")
        with self._changed:
            if name in _POSTING:
                self._check_pace(bot, call)
            return METHODS[name](BotApi(self._chats, bot, call.params))

    def _check_pace(self, bot: Bot, call: Call) -> None:
        chat = call.params.get("chat_id")
        if not (self.pace and isinstance(chat, int) and chat < 0):
            return
        latest = [post.at for post in self._chats.posts[chat] if post.bot == bot.name][-self.pace :]
        if len(latest) == self.pace and (wait := math.ceil(latest[0] + 60 - time.monotonic())) > 0:
            self.flooded.append(call)
            raise Refusal(429, f"Too Many Requests: retry after {wait}", retry_after=wait)


async def _run(hook: Hook | None, call: Call) -> None:
    if hook and inspect.isawaitable(delay := hook(call)):
        await delay


async def _params(request: web.Request) -> Raw:
    if request.content_type == "application/json":
        return dict(await request.json())
    fields = [*request.query.items(), *(await request.post()).items()]
    return {name: _decoded(name, value) for name, value in fields}


def _decoded(name: str, value: str | bytes | bytearray | web.FileField) -> object:
    if isinstance(value, web.FileField):
        with value.file:
            return File(value.filename, value.file.read())
    try:
        return value if name in _PLAIN_FIELDS else json.loads(value)
    except ValueError:
        return value


def _refused(refusal: Refusal) -> web.Response:
    body: Raw = {"ok": False, "error_code": refusal.code, "description": refusal.description}
    if refusal.parameters:
        body["parameters"] = refusal.parameters
    wait = refusal.parameters.get("retry_after")
    return web.json_response(body, status=refusal.code, headers={"Retry-After": str(wait)} if wait else None)
