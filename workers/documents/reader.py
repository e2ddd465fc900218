"""Finds a file's kind by its content and has it read."""

import asyncio
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import PurePath
from threading import Lock
from typing import IO

from protocol.pieces import size_of
from workers.documents import limits, text
from workers.documents.contents import Contents, Unreadable
from workers.documents.outline import shortened
from workers.documents.parent import parse_in_child

_SIGNATURES = {
    "pdf": rb"\s*%PDF-\d",
    "office": rb"PK\x03\x04",
    "picture": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP|BM.{4}\0{4}|II\*\0|MM\0\*|.{4}ftypavi[fs]",
}
# Holds the old .xls and .doc, and also an XLSX or DOCX that has a password.
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_BINARY_SUFFIXES = {".pdf", ".xls", ".xlsx", ".docx", ".png", ".jpg", ".jpeg", ".gif", ".webp"}

_HEAD = 1024  # bytes that tell a file's kind
_SMALL = 250_000  # bytes of a file that is cheaper to hold than to start a child for

# A tool reads a long file in parts. Any one file fits.
_KEPT_SIZE, _KEPT_FILES = 2 * limits.CHARACTERS, 32
_recent: dict[bytes, Contents] = {}  # by digest, the last used last
_recent_lock = Lock()


async def read(name: str, content: bytes) -> Contents:
    if len(content) > limits.LARGEST:
        raise Unreadable("too_large")
    digest = await asyncio.to_thread(lambda: sha256(content).digest())
    if (contents := _recent.get(digest)) is None:
        kind = _kind(name, content[:_HEAD])
        with _going_by_name(name, kind):
            reading = (
                asyncio.to_thread(text.parse, content) if kind == "text" else parse_in_child(kind, content)
            )
            contents = (await reading).unless_empty()
    _keep(digest, contents)
    return contents


async def survey(name: str, file: IO[bytes], most: int) -> Contents:
    """Of a file on disk, which this process never holds if it is large. Its text ends after `most`."""
    size = size_of(file)
    file.flush()
    os.lseek(file.fileno(), 0, os.SEEK_SET)  # where the child starts reading
    if size <= _SMALL:
        return shortened(await read(name, os.pread(file.fileno(), size, 0)), most)
    kind = _kind(name, os.pread(file.fileno(), _HEAD, 0))
    with _going_by_name(name, kind):
        return await parse_in_child(kind, file, most)


def _keep(digest: bytes, contents: Contents) -> None:
    with _recent_lock:
        _recent.pop(digest, None)
        _recent[digest] = contents
        while (
            len(_recent) > _KEPT_FILES
            or sum(len(kept.text) + len(kept.image) for kept in _recent.values()) > _KEPT_SIZE
        ):
            del _recent[next(iter(_recent))]


def _kind(name: str, head: bytes) -> str:
    """The module that parses it."""
    for kind, signature in _SIGNATURES.items():
        if re.match(signature, head, re.DOTALL):
            return kind
    if PurePath(name).suffix.lower() == ".pdf" and b"%PDF-" in head:  # some servers put a few bytes in front
        return "pdf"
    return "old_workbook" if head.startswith(_COMPOUND_FILE) else "text"


@contextmanager
def _going_by_name(name: str, kind: str) -> Iterator[None]:
    """A file that is of no kind, and is named like one that we read, is damaged."""
    try:
        yield
    except Unreadable as refusal:
        if (kind, refusal.reason) == ("text", "unknown_kind") and PurePath(
            name
        ).suffix.lower() in _BINARY_SUFFIXES:
            raise Unreadable("damaged") from None
        raise
