"""Reads openclaw.json, with its includes and variables, and the files and secrets that it names."""

import os
import re
from dataclasses import dataclass, field
from functools import reduce
from pathlib import Path
from typing import Any

import json5
from pydantic import ValidationError
from pydantic_core import ErrorDetails

from config.loading.mistakes import ConfigError, dotted, masked
from config.loading.sources import MAX_KB, Sources, Unreadable, path_from
from config.loading.variables import read_env_files, with_environment
from passto.openclaw.shape import OpenClaw, Secret, SecretProvider
from passto.trees import each_text
from protocol.text import rejoined

MAX_DEPTH = 20
MAX_INCLUDE_DEPTH = 10
MAX_INCLUDES = 100

_VARIABLE = re.compile(r"\$(?P<escape>\$)?\{(?P<name>[A-Z_][A-Z0-9_]*)(?::-(?P<default>[^${}]*))?\}")
_BOOKKEEPING = ("$schema", "meta", "wizard")


@dataclass
class Source:
    folder: Path
    variables: dict[str, str]
    config: OpenClaw = field(default_factory=OpenClaw)
    unset: set[str] = field(default_factory=set)  # the variables that the file names, and that have no value

    def path(self, written: str) -> Path:
        return path_from(self.folder, written.strip())

    def text(self, path: Path) -> str:
        """Empty where it cannot be read. Like OpenClaw, it follows no link to another file."""
        try:
            return "" if os.path.islink(path) else (Sources().read(path) or "").strip()  # noqa: PTH114
        except Unreadable:
            return ""

    def secret(self, secret: Secret) -> str:
        """Empty where only running something, or OpenClaw's own store, could give it."""
        if isinstance(secret, str):
            return "" if any(f"${{{name}}}" in secret for name in self.unset) else secret.strip()
        if secret.source == "env":
            return self.variables.get(secret.id, "")
        provider = self.config.secrets.providers.get(secret.provider, SecretProvider())
        text = self.text(self.path(provider.path)) if secret.source == "file" else ""
        return text if provider.mode == "singleValue" else _pointed_at(secret.id, text)

    def expand(self, text: str) -> str:
        def value(reference: re.Match[str]) -> str:
            if reference["escape"]:
                return reference[0][1:]
            if reference["name"] in self.variables:
                return self.variables[reference["name"]]
            self.unset.add(reference["name"])
            return reference[0] if reference["default"] is None else reference["default"]

        return _VARIABLE.sub(value, text)


def read(path: Path) -> Source:
    if os.path.isdir(path):  # noqa: PTH112
        path /= "openclaw.json"
    folder = path.absolute().parent
    data = _Includes(folder).load(path, depth=0, within=())
    if not isinstance(data, dict):
        raise ConfigError(f"{path} holds no {{…}} of settings. Name OpenClaw's openclaw.json.")
    block = data.pop("env", None)
    source = Source(folder, with_environment(_env_block(block) | read_env_files([folder], Sources())))
    settings = {key: value for key, value in data.items() if key not in _BOOKKEEPING}
    try:
        source.config = OpenClaw.model_validate(
            # JSON spells an emoji as two escapes, which the parser leaves as two halves.
            each_text(lambda text: rejoined(source.expand(text)), settings, rejoined)
        )
    except ValidationError as error:
        raise ConfigError(*(f"{path}: {_explain(each)}" for each in error.errors()[:10])) from None
    return source


class _Includes:
    """Counts a file each time that it is included, so that a few small ones cannot stand for a huge one."""

    def __init__(self, folder: Path) -> None:
        self._folder = Path(os.path.realpath(folder))
        self._files = self._characters = 0

    def load(self, path: Path, depth: int, within: tuple[Path, ...]) -> Any:
        if (text := Sources().read(path)) is None:
            fix = f"Correct the $include in {within[-1]}." if within else "It is usually in ~/.openclaw."
            raise ConfigError(f"There is no file {path}. {fix}")
        self._files += 1
        self._characters += len(text)
        if self._files > MAX_INCLUDES or self._characters > MAX_KB * 1024:
            limit = f"{MAX_INCLUDES} files or {MAX_KB} KB"
            raise ConfigError(
                f"With {path}, the config passes {limit}. Leave out what Telegram does not use."
            )
        return self._resolve(_parse(path, text), depth, (*within, path))

    def _resolve(self, value: Any, depth: int, within: tuple[Path, ...]) -> Any:
        if depth > MAX_DEPTH:
            raise _too_deep(within[-1])
        if isinstance(value, list):
            return [self._resolve(item, depth + 1, within) for item in value]
        if not isinstance(value, dict):
            return value
        named = value.pop("$include", [])
        paths = [self._locate(name, within) for name in (named if isinstance(named, list) else [named])]
        parts = [self.load(path, depth, within) for path in paths]
        own = {key: self._resolve(inner, depth + 1, within) for key, inner in value.items()}
        return reduce(_merged, [*parts, own] if own or not parts else parts)

    def _locate(self, name: object, within: tuple[Path, ...]) -> Path:
        here = within[-1]
        if not isinstance(name, str) or not name.isprintable():
            raise ConfigError(f"{here}: $include is not valid. Give it a path, or a list of paths.")
        path = Path(os.path.realpath(here.parent / name))
        if not path.is_relative_to(self._folder):
            raise ConfigError(f"{here}: $include {masked(name)} is outside {self._folder}. Move it there.")
        if len(within) > MAX_INCLUDE_DEPTH:
            raise ConfigError(
                f"{here}: $include goes in a circle or over {MAX_INCLUDE_DEPTH} deep. Flatten it."
            )
        return path


def _parse(path: Path, text: str) -> Any:
    try:
        return json5.loads(text)
    except RecursionError:
        raise _too_deep(path) from None
    except ValueError as error:  # its text may quote a secret
        line = re.match(r"<string>(:\d+)", str(error))
        fix = "Check the commas, quotes and brackets there."
        raise ConfigError(f"{path}{line[1] if line else ''}: This is not valid JSON5. {fix}") from None


def _too_deep(path: Path) -> ConfigError:
    return ConfigError(f"{path} nests more than {MAX_DEPTH} levels deep. Flatten it.")


def _merged(base: Any, top: Any) -> Any:
    if isinstance(base, dict) and isinstance(top, dict):
        return base | {key: _merged(base.get(key), value) for key, value in top.items()}
    return base + top if isinstance(base, list) and isinstance(top, list) else top


def _env_block(block: Any) -> dict[str, str]:
    """Variables stand under `env.vars`, or in older files right under `env`."""
    parts = [block, block.get("vars")] if isinstance(block, dict) else []
    pairs = [pair for part in parts if isinstance(part, dict) for pair in part.items()]
    return {name: value for name, value in pairs if isinstance(value, str) and not _VARIABLE.search(value)}


def _pointed_at(pointer: str, text: str) -> str:
    try:
        value = json5.loads(text)
        for key in pointer.split("/")[1:]:
            value = value[key.replace("~1", "/").replace("~0", "~")]
    except (ValueError, LookupError, TypeError, RecursionError):
        return ""
    return value.strip() if isinstance(value, str) else ""


def _explain(error: ErrorDetails) -> str:
    cause = error["msg"].replace("Input should", "It should").partition(" or instance of")[0]
    return f"{dotted(error['loc'])} is not valid. {cause}."
