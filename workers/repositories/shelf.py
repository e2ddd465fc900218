"""Folders that are costly to make, and that every process on a machine shares. Everything here blocks."""

import fcntl
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

_KEPT = 2  # beside those in use


@contextmanager
def locked(file: Path) -> Iterator[int]:
    with file.open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield lock.fileno()


def shelved(shelf: Path, name: str, make: Callable[[Path], Path], *, in_use: float) -> Path:
    """The folder of that name. Where there is none, `make` gets a scratch folder and gives one in it.

    A folder is there whole or not at all. It is `in_use` for so many seconds after it was last asked for.
    """
    folder = shelf / name
    with suppress(FileNotFoundError):
        os.utime(folder)
        return folder / "made"
    shelf.mkdir(exist_ok=True)
    with locked(shelf.with_suffix(".lock")):
        if not folder.exists():
            _clear_out(shelf, time.time() - in_use)
            with TemporaryDirectory(prefix=".", dir=shelf) as scratch:
                made = make(Path(scratch))
                (whole := Path(scratch, "whole")).mkdir()
                made.rename(whole / "made")
                whole.rename(folder)
    return folder / "made"


def discard(path: Path, near: Path) -> None:
    """Whatever it is, and whatever modes a command has left in it."""
    with (
        TemporaryDirectory(prefix=".", dir=near, ignore_cleanup_errors=True) as bin_,
        suppress(FileNotFoundError),
    ):
        path.rename(Path(bin_, "old"))


def _clear_out(shelf: Path, idle_since: float) -> None:
    """Also what a killed process has left half made."""
    folders = sorted(shelf.iterdir(), key=lambda folder: folder.stat().st_mtime, reverse=True)
    whole = [folder for folder in folders if not folder.name.startswith(".")]
    for folder in folders:
        if folder not in whole or (folder not in whole[:_KEPT] and folder.stat().st_mtime < idle_since):
            discard(folder, shelf)
