"""The environment, .env files, and `${NAME}` in the config's values."""

import os
import re
from collections.abc import Iterable, Mapping
from io import StringIO
from pathlib import Path

from dotenv import dotenv_values
from dotenv.parser import parse_stream

from config.loading.mistakes import ConfigError, masked
from config.loading.sources import Sources

_NAME = "[A-Za-z_][A-Za-z0-9_]*"
_REFERENCE = re.compile(rf"(?P<escape>\$\$\{{)|\$\{{(?:(?P<name>{_NAME})(?::-(?P<default>[^{{}}]*))?\}})?")


class BadReference(Exception):
    """Its arguments are the fix and the cause."""


def read_env_files(folders: Iterable[Path], sources: Sources) -> dict[str, str]:
    """What each folder's .env sets. A later folder wins, and an empty value sets nothing."""
    variables: dict[str, str] = {}
    for path in dict.fromkeys(folder / ".env" for folder in folders):
        text = sources.read(path) or ""
        if lines := _malformed(text):
            fix = "This line is not NAME=value. Close its quotes, or start it with # to make it a comment."
            raise ConfigError(*(f"{path}:{line}: {fix}" for line in lines))
        variables |= _set(dotenv_values(stream=StringIO(text)))
    return variables


def with_environment(variables: Mapping[str, str]) -> dict[str, str]:
    return {**variables, **_set(os.environ)}


def expand(text: str, variables: Mapping[str, str]) -> str:
    def value(reference: re.Match[str]) -> str:
        if reference["escape"]:
            return "${"
        if not (name := reference["name"]):
            raise BadReference(
                "Write ${NAME} or ${NAME:-default}, or $${ for the characters themselves.",
                "has a ${ that starts no variable",
            )
        if (found := variables.get(name, reference["default"])) is None:
            raise BadReference(
                f"Set {masked(name)} in the .env file beside the config, or in the environment.",
                f"needs {masked(name)}, which is empty or not set",
            )
        return found

    return _REFERENCE.sub(value, text)


def is_reference(text: str) -> bool:
    return bool(re.fullmatch(rf"\$\{{{_NAME}(:-)?\}}", text))


def _set(variables: Mapping[str, str | None]) -> dict[str, str]:
    return {name: value.strip() for name, value in variables.items() if value and value.strip()}


def _malformed(text: str) -> list[int]:
    return [
        # The parser counts a line from the blank ones before it.
        original.line + original.string.removesuffix(original.string.lstrip()).count("\n")
        for name, value, original, error in parse_stream(StringIO(text))
        if error or (name and value is None)
    ]
