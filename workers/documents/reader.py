"""Finds a file's kind by its content and has it read."""

import asyncio
import re
from hashlib import sha256
from pathlib import PurePath
from threading import Lock

from config.runtime.decoding import plain_text
from workers.documents import limits
from workers.documents.contents import Contents, Unreadable
from workers.documents.parent import parse_in_child

_SIGNATURES = {
    "pdf": rb"\s*%PDF-\d",
    "office": rb"PK\x03\x04",
    "picture": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP|BM.{4}\0{4}|II\*\0|MM\0\*|.{4}ftypavi[fs]",
}
# Holds the old .xls and .doc, and also an XLSX or DOCX that has a password.
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_BINARY_SUFFIXES = {".pdf", ".xls", ".xlsx", ".docx", ".png", ".jpg", ".jpeg", ".gif", ".webp"}

# A tool reads a long file in parts. Any one file fits.
_KEPT_SIZE, _KEPT_FILES = 2 * limits.CHARACTERS, 32
_recent: dict[bytes, Contents] = {}  # by digest, the last used last
_recent_lock = Lock()


async def read(name: str, content: bytes) -> Contents:
    if len(content) > limits.LARGEST:
        raise Unreadable("too_large")
    digest = await asyncio.to_thread(lambda: sha256(content).digest())
    if (contents := _recent.get(digest)) is None:
        contents = await _read(PurePath(name).suffix.lower(), content)
        if not (contents.image or contents.gaps or contents.text.strip()):
            raise Unreadable("empty")
    _keep(digest, contents)
    return contents


def _keep(digest: bytes, contents: Contents) -> None:
    with _recent_lock:
        _recent.pop(digest, None)
        _recent[digest] = contents
        while (
            len(_recent) > _KEPT_FILES
            or sum(len(kept.text) + len(kept.image) for kept in _recent.values()) > _KEPT_SIZE
        ):
            del _recent[next(iter(_recent))]


async def _read(suffix: str, content: bytes) -> Contents:
    for kind, signature in _SIGNATURES.items():
        if re.match(signature, content[:1024], re.DOTALL):
            return await parse_in_child(kind, content)
    if suffix == ".pdf" and b"%PDF-" in content[:1024]:  # some servers put a few bytes in front
        return await parse_in_child("pdf", content)
    if content.startswith(_COMPOUND_FILE):
        if "EncryptedPackage".encode("utf-16-le") in content:
            raise Unreadable("encrypted")
        return await parse_in_child("old_workbook", content)
    plain = await asyncio.to_thread(plain_text, content)
    if plain is None:
        raise Unreadable("damaged" if suffix in _BINARY_SUFFIXES else "unknown_kind")
    return Contents(plain.text, plain.encoding, gaps={"guessed_encoding": plain.guess} if plain.guess else {})
