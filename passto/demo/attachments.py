"""A file that the demo's member sends."""

import os
from pathlib import Path

from passto.rehearsal.telegram import File
from protocol.wording import Words
from workers.documents import LARGEST


class Unsendable(Exception):
    """Its text is for the member."""


def checked(name: str, content: bytes, words: Words) -> File:
    if not content:
        raise Unsendable(words("file_empty", name=name))
    if len(content) > LARGEST:
        raise Unsendable(words("file_large", name=name, most=LARGEST // 10**6))
    return File(name, content)


def file_at(written: str, words: Words) -> File:
    """Also as a terminal writes the path of a file that is dropped on it: quoted, or with backslashes."""
    ways = (written, written.strip().strip("'\""), written.strip().replace("\\", ""))
    for path in map(os.path.expanduser, ways):
        if os.path.isfile(path):  # noqa: PTH113  (Path's raises for a name that is too long)
            try:
                with Path(path).open("rb") as file:
                    name = os.fsencode(Path(path).name).decode(errors="replace")
                    return checked(name, file.read(LARGEST + 1), words)
            except OSError as error:
                raise Unsendable(words("file_unread", name=written, cause=error.strerror)) from None
    raise Unsendable(words("file_missing", name=written))
