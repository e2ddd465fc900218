"""A repository's commit on this machine, and the workspace as it lies over that. Everything here blocks."""

import os
import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from hashlib import file_digest
from io import BufferedReader, BytesIO
from pathlib import Path
from typing import IO, NamedTuple, Protocol

from protocol.tools import Blob, Mode, Workspace
from store.files import Stream


class Blobs(Protocol):
    """A task's stored files. Both calls block."""

    def read(self, digest: str) -> Stream: ...

    def put(self, file: IO[bytes]) -> Blob:
        """Raises StorageFull."""


def whole(blobs: Blobs, blob: Blob) -> bytes:
    """For what has to parse a file. Whatever only moves one reads it in parts."""
    return b"".join(blobs.read(blob.digest).parts)


class Entry(NamedTuple):
    mode: Mode
    size: int
    id: str  # git's


@dataclass(frozen=True)
class Tree:
    folder: Path  # nothing writes in it
    objects: Path  # git's, for the history
    user: int  # that owns the folder, and that a command runs as; 0 is our own
    entries: Mapping[str, Entry]
    submodules: tuple[str, ...]
    # Given bubblewrap and a cancel, the folder with what `setup` has made. It may have to run for that.
    set_up: Callable[[Path, threading.Event], Path | None] = lambda _bwrap, _cancelled: None

    def open(self, path: str) -> BytesIO | BufferedReader:
        """A link holds its target, and is never followed."""
        if self.entries[path].mode is Mode.LINK:
            return BytesIO(os.fsencode(os.readlink(self.folder / path)))  # noqa: PTH115  (Path's tidies it)
        return (self.folder / path).open("rb")

    def has(self, path: str, mode: Mode, size: int, digest: str) -> bool:
        if path not in self.entries or self.entries[path][:2] != (mode, size):
            return False
        with self.open(path) as file:
            return file_digest(file, "sha256").hexdigest() == digest


@dataclass(frozen=True)
class View:
    """The files that a tool sees."""

    workspace: Workspace
    blobs: Blobs
    tree: Tree | None = None

    @cached_property
    def files(self) -> dict[str, Entry | Blob]:
        files: dict[str, Entry | Blob] = {**(self.tree.entries if self.tree else {}), **self.workspace}
        return {path: file for path, file in files.items() if file.mode is not Mode.GONE}

    def read(self, path: str) -> bytes:
        if path in self.workspace or not self.tree:
            return whole(self.blobs, self.workspace[path])
        with self.tree.open(path) as file:
            return file.read()

    def mode_at(self, path: str, mode: Mode) -> Mode | None:
        """What a file that is written there is stored as. An attachment stays the task's own."""
        if self.tree is None:
            return None
        is_own = path in self.workspace and self.workspace[path].mode is None
        return None if is_own and path not in self.tree.entries and mode is not Mode.LINK else mode

    def having(self, path: str, blob: Blob) -> Workspace:
        """A program stays one, and a file that is as the commit has it is no change."""
        mode = Mode.PROGRAM if path in self.files and self.files[path].mode is Mode.PROGRAM else Mode.FILE
        if self.tree and self.tree.has(path, mode, blob.size, blob.digest):
            return {other: each for other, each in self.workspace.items() if other != path}
        return self.workspace | {path: blob.but(mode=self.mode_at(path, mode))}

    def changes(self) -> Workspace:
        """To the repository. An attachment with the path of one of its files takes that file's place."""
        entries = self.tree.entries if self.tree else {}
        return {
            path: blob if blob.mode else blob.but(mode=Mode.FILE)
            for path, blob in self.workspace.items()
            if blob.mode or path in entries
        }
