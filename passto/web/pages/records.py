"""What a meeting leaves behind for good: its minutes, and the versions of a debated document."""

from aiohttp import web

from passto.web.browser import download
from passto.web.diffs import compare
from passto.web.look import Look, present
from protocol.chat import Chat


class Records:
    def __init__(self, look: Look, chat: Chat, task: str) -> None:
        archives = look.store.archives
        self.url = f"/groups/{chat.key}/{task}"
        self.has_minutes = archives.minutes(chat, task) is not None
        self.versions = count = archives.versions(chat, task)
        self.version = look.choice("version", range(2, count + 1)) or count  # the one that `changes` lead to
        old, new = (archives.version(chat, task, each) for each in (self.version - 1, self.version))
        self.changes = compare(old.content.decode(), new.content.decode()) if old and new else []


def minutes(look: Look) -> web.Response:
    found = present(look.store.archives.minutes(look.chat, look.path["task"]))
    return download(found.cover.file_name, found.markdown(look.words).encode())


def version(look: Look) -> web.Response:
    file = present(look.store.archives.version(look.chat, look.path["task"], look.number("number") or 1))
    return download(file.name, file.content)
