"""What a meeting leaves behind for good: its minutes, and the versions of a debated document."""

from dataclasses import dataclass

from aiohttp import web

from passto.web.browser import download
from passto.web.diffs import Line, compare
from passto.web.look import Look, present
from protocol.chat import Chat


@dataclass(frozen=True)
class Records:
    url: str
    has_minutes: bool
    versions: int
    version: int  # the one that `changes` lead to
    changes: list[Line]


def records_of(look: Look, chat: Chat, task: str) -> Records:
    archives = look.store.archives
    count = archives.versions(chat, task)
    number = look.choice("version", range(2, count + 1)) or count
    old, new = (archives.version(chat, task, each) for each in (number - 1, number))
    return Records(
        url=f"/groups/{chat.key}/{task}",
        has_minutes=archives.minutes(chat, task) is not None,
        versions=count,
        version=number,
        changes=compare(old.content.decode(), new.content.decode()) if old and new else [],
    )


def minutes(look: Look) -> web.Response:
    found = present(look.store.archives.minutes(look.chat, look.path["task"]))
    return download(found.cover.file_name, found.markdown(look.words).encode())


def version(look: Look) -> web.Response:
    file = present(look.store.archives.version(look.chat, look.path["task"], look.number("number") or 1))
    return download(file.name, file.content)
