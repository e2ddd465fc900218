"""Finds a file's kind by its content and has it read."""

import asyncio
import os
import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import PurePath
from threading import Lock
from typing import IO

from protocol.pieces import size_of
from workers.documents import limits, text
from workers.documents.contents import Contents, Unreadable
from workers.documents.outline import shortened
from workers.documents.parent import parse_in_child, unpack_in_child

# By the module that parses it.
_SIGNATURES = {
    "pdf": rb"\s*%PDF-\d",
    "office": rb"PK(\x03\x04|\x05\x06)",
    "compound": rb"\xd0\xcf\x11\xe0",
    "converted": rb"\{\\rtf",
    "archive": rb"\x1f\x8b\x08|BZh[1-9]1AY|\xfd7zXZ\0|.{257}ustar(\0| {2}\0)",
    "picture": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP|BM.{4}\0{4}|II\*\0|MM\0\*"
    rb"|.{4}ftyp(avi[fs]|he[iv][cmsx]|m[is]f1)",
    # Headers, and among them one that nobody types.
    "mail": rb"(?i)([\w-]+:[^\n]*\n([ \t][^\n]*\n)*)*(MIME-Version|Message-ID|Return-Path|Delivered-To):",
}
_BINARY_SUFFIXES = {".pdf", ".xlsx", ".docx", ".pptx", ".zip", ".png", ".jpg", ".jpeg", ".gif", ".webp"}

_HEAD = 1024  # bytes that tell a file's kind
_SMALL = 250_000  # bytes of a file that is cheaper to hold than to start a child for

# A tool reads a long file in parts. Any one file fits.
_KEPT_SIZE, _KEPT_FILES = 2 * limits.CHARACTERS, 32
_Key = tuple[bytes, str, int]  # the digest, the kind and the page
_recent: dict[_Key, Contents] = {}  # the last used last
_recent_lock = Lock()


async def read(name: str, content: bytes, page: int = 0) -> Contents:
    if len(content) > limits.LARGEST:
        raise Unreadable("too_large")
    kind = _kind(name, content[:_HEAD])
    if page and kind != "pdf" and (kind, page) != ("picture", 1):
        raise Unreadable("no_pages")
    page = page if kind == "pdf" else 0
    key = await asyncio.to_thread(lambda: sha256(content).digest()), kind, page
    if (contents := _recent.get(key)) is None:
        with _going_by_name(name, content[:_HEAD]):
            if kind == "text":
                contents = (await asyncio.to_thread(text.parse, content)).unless_empty()
            else:
                contents = await parse_in_child(kind, content, page=page)
    _keep(key, contents)
    return contents


async def survey(name: str, file: IO[bytes], most: int) -> Contents:
    """Of a file on disk, which this process never holds if it is large. Its text ends after `most`."""
    if (size := size_of(file)) <= _SMALL:
        return shortened(await read(name, _start(file, size)), most)
    kind = _kind(name, head := _start(file, _HEAD))
    with _going_by_name(name, head):
        return await parse_in_child(kind, file, most)


def is_packed(name: str, file: IO[bytes]) -> bool:
    """A change to any of its bytes would break it."""
    return _kind(name, _start(file, _HEAD)) in {"office", "archive"}


async def encoded_words(file: IO[bytes]) -> str:
    """The text of a PDF or an RTF, which no search of its bytes would find. Of other files, none."""
    with suppress(Unreadable):
        if _kind(".pdf", _start(file, _HEAD)) in {"pdf", "converted"}:
            return (await survey(".pdf", file, limits.CHARACTERS)).text
    return ""


async def unpack(name: str, file: IO[bytes], target: IO[bytes]) -> None:
    """Writes the members that `survey` found, one straight after the other."""
    await unpack_in_child(_kind(name, _start(file, _HEAD)), file, target)
    target.seek(0)


def _start(file: IO[bytes], size: int) -> bytes:
    file.flush()
    os.lseek(file.fileno(), 0, os.SEEK_SET)  # where the child starts reading
    return os.pread(file.fileno(), size, 0)


def _keep(key: _Key, contents: Contents) -> None:
    with _recent_lock:
        _recent.pop(key, None)
        _recent[key] = contents
        while (
            len(_recent) > _KEPT_FILES
            or sum(len(kept.text) + len(kept.image) for kept in _recent.values()) > _KEPT_SIZE
        ):
            del _recent[next(iter(_recent))]


def _kind(name: str, head: bytes) -> str:
    """The module that parses it."""
    suffix = PurePath(name).suffix.lower()
    head = head.removeprefix(BOM_UTF8) if suffix == ".eml" else head
    for kind, signature in _SIGNATURES.items():
        if re.match(signature, head, re.DOTALL):
            # Whoever pastes a mail's source into a text file asks about its headers.
            return "text" if kind == "mail" and suffix in {".txt", ".log"} else kind
    if suffix == ".pdf" and b"%PDF-" in head:  # some servers put a few bytes in front
        return "pdf"
    return "mail" if suffix == ".eml" and re.match(rb"[\w-]+:|From ", head) else "text"


@contextmanager
def _going_by_name(name: str, head: bytes) -> Iterator[None]:
    """A file that is named like one that we read, and starts with nothing but zeros, was never written."""
    try:
        yield
    except Unreadable:
        if head and not head.strip(b"\0") and PurePath(name).suffix.lower() in _BINARY_SUFFIXES:
            raise Unreadable("damaged") from None
        raise
