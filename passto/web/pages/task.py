"""One task or meeting, and its files."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from tempfile import TemporaryFile
from typing import Any

from aiohttp import web

from config.runtime.wording import words_in
from passto.web.browser import download
from passto.web.look import Look, Page, Problem, present
from passto.web.pages.records import Records
from passto.web.story import Story
from protocol.card import File
from protocol.core.journal import Opening
from protocol.core.steps import Post, Step
from protocol.task import Task
from router.features import ABILITIES
from workers.packing import pack

_SHOWN = 100  # events on a page


def show(look: Look) -> Page:
    task, story = _read(look)
    agent, start = look.choice("agent", story.lanes), max(0, look.number("from") or 0)
    events = [event for event in story.events if agent in (None, event.lane)]
    return Page(
        "task",
        task=task,
        story=story,
        agent=agent,
        shown=_SHOWN,
        events=events[start : start + _SHOWN],
        earlier=max(0, start - _SHOWN) if start else None,
        later=start + _SHOWN if start + _SHOWN < len(events) else None,
        records=Records(look, task.chat, task.id) if task.is_meeting else None,
    )


def file(look: Look) -> web.Response:
    task, story = _read(look)
    path = look.url.query.get("path", "")
    files = look.store.files.of(task.id, look.config.limits.storage)
    try:
        stream = files.read(present(story.files.get(path)).digest)
    except FileNotFoundError:
        raise Problem(404, "no_file") from None
    response = download(path, _fetched(stream.parts))
    response.headers["Content-Length"] = str(stream.size)  # so that a browser notices one that breaks off
    return response


def posted(look: Look) -> web.Response:
    """A card's file as the group got it. A replay draws the card again, so no second copy is stored."""
    task, wanted, drawn = _task(look), int(look.path["entry"]), list[File | None]()
    journal = look.store.tasks.journal(task.id)[: wanted + 1]
    openings = [entry.result for entry in journal if isinstance(entry.result, Opening)]

    def draw(n: int, step: Step[Any]) -> None:
        if n == wanted and isinstance(step, Post):
            opening = openings[-1]  # which names no language in revision 1
            drawn.append(
                step.card(words_in(opening.language if opening.revision > 1 else task.language)).file
            )

    ABILITIES.steps(task, journal, draw)
    if (sent := next(iter(drawn), None)) is None:
        raise Problem(404, "no_file")
    packed = TemporaryFile()  # noqa: SIM115  (the response closes it)
    try:
        pack(sent, look.store.files.of(task.id, look.config.limits.storage), packed)
    except FileNotFoundError:
        packed.close()
        raise Problem(404, "no_file") from None
    packed.seek(0)
    return download(sent.name, packed)


async def _fetched(parts: Iterator[bytes]) -> AsyncIterator[bytes]:
    while part := await asyncio.to_thread(next, parts, b""):
        yield part


def _task(look: Look) -> Task:
    if (task := look.store.tasks.get(look.path["task"])) is None:
        raise Problem(404, "no_task")
    return task


def _read(look: Look) -> tuple[Task, Story]:
    task = _task(look)
    story, stored = Story(task, look.store.tasks.journal(task.id)), set(look.store.holdings.digests(task.id))
    story.files = {path: blob for path, blob in story.files.items() if blob.digest in stored}
    return task, story
