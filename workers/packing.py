"""A card names its files. They are fetched from the store, and zipped, only when it is sent."""

import codecs
import time
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import IO

from protocol.card import File
from store.files import TaskFiles
from workers.sender import LARGEST_UPLOAD

_TEXTS = (".txt", ".md", ".csv", ".tsv", ".srt")


def pack(file: File, files: TaskFiles, target: IO[bytes]) -> None:
    """Blocks. A zip leaves off once there is more than Telegram would take."""
    if not file.zipped:
        target.writelines(_parts(file, files))
    else:
        with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as archive:
            for member in file.zipped:
                if target.tell() <= LARGEST_UPLOAD:
                    with archive.open(_entry(member), "w") as entry:
                        entry.writelines(_parts(member, files))
    target.flush()


def marked(text: bytes) -> bytes:
    """Without a BOM, phones and Excel read UTF-8 as the local code page."""
    return _mark_for([text]) + text


def _parts(file: File, files: TaskFiles) -> Iterator[bytes]:
    if not file.blob:
        yield marked(file.content)
        return
    if file.name.lower().endswith(_TEXTS) and "/" not in file.name:  # in a folder, a program may read it
        yield _mark_for(files.read(file.blob.digest).parts)
    yield from files.read(file.blob.digest).parts


def _mark_for(parts: Iterable[bytes]) -> bytes:
    """None for ASCII, for text that has one, and for what is not UTF-8."""
    with suppress(UnicodeDecodeError):
        unusual = [text[0] for text in codecs.iterdecode(parts, "utf-8") if not text.isascii()]
        if unusual and unusual[0] != "\ufeff":
            return codecs.BOM_UTF8
    return b""


def _entry(file: File) -> zipfile.ZipInfo:
    """Given only a name, `ZipFile.open` would date it 1980."""
    entry = zipfile.ZipInfo(file.name, time.localtime()[:6])
    entry.compress_type = zipfile.ZIP_DEFLATED
    return entry
