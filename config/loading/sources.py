"""The files that a config is made from."""

import os
from collections.abc import Callable
from pathlib import Path

from config.loading.mistakes import ConfigError
from config.runtime.decoding import plain_text

MAX_KB = 256

Finder = Callable[[Path], list[Path]]


class Unreadable(ConfigError):
    def __init__(self, path: Path, why: str) -> None:
        super().__init__(f"{path} {why}")
        self.why = why  # goes on from the file's name


class Sources:
    """Remembers what each file held, so that no clock or inode is needed to see a change."""

    def __init__(self) -> None:
        self._seen: dict[Path, bytes | str | None] = {}
        self._listed: dict[tuple[Finder, Path], list[Path]] = {}

    def read(self, path: Path) -> str | None:
        """The text, with plain newlines. None where there is no such file."""
        content = self._seen[path] = _content(path)
        if content is None:
            return None
        if isinstance(content, str):
            raise Unreadable(path, content)
        plain = plain_text(content, western=4)  # a config has few words to go by
        if plain is None or "\0" in plain.text:
            raise Unreadable(path, "is not text. Save it as plain text in UTF-8.")
        return plain.text.replace("\r\n", "\n").replace("\r", "\n")

    def files_in(self, folder: Path) -> list[Path]:
        """Without hidden files and editors' backups. A folder that is not there has none."""
        return self.found(_listing, folder)

    def found(self, find: Finder, folder: Path) -> list[Path]:
        found = self._listed[find, folder] = find(folder)
        return found

    def changed(self) -> bool:
        now = self.again()
        return (now._seen, now._listed) != (self._seen, self._listed)

    def again(self) -> "Sources":
        """The same files as they are now."""
        now = Sources()
        now._seen = {path: _content(path) for path in self._seen}
        now._listed = {(find, folder): find(folder) for find, folder in self._listed}
        return now


def path_from(folder: Path, written: object) -> Path:
    # Path.expanduser raises for a name that only looks like ~user.
    return folder / os.path.expanduser(str(written))  # noqa: PTH111


def _listing(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("[!.#~]*[!~]") if path.is_file() and path.suffix != ".bak")


def _content(path: Path) -> bytes | str | None:
    """The file's bytes, or why they cannot be had."""
    try:
        if not path.is_file():
            return None
        with path.open("rb") as file:
            content = file.read(MAX_KB * 1024 + 1)
    except OSError as error:
        return f"cannot be read: {error.strerror}. Check its path and permissions."
    return content if len(content) <= MAX_KB * 1024 else f"is larger than {MAX_KB} KB. Make it shorter."
