"""How a mistake in the config is told: where, what and the fix, and never a secret."""

import re
from typing import NamedTuple

Keys = tuple[str | int, ...]

_MAY_BE_SECRET = re.compile(
    r"""
    .{64}
    | [0-9]{5}:\S | \bsk- | ://.*[@?]                     # a bot token, a key, a URL with credentials
    | [A-Za-z0-9]{24}
    | (?=[A-Za-z]*[0-9])(?=[0-9]*[A-Za-z])[A-Za-z0-9]{12}  # letters mixed with digits
    """,
    re.VERBOSE,
)


class ConfigError(Exception):
    """Its text has one line for each mistake."""

    def __init__(self, *lines: str) -> None:
        super().__init__("\n".join(lines))


class Mistake(NamedTuple):
    keys: Keys
    fix: str
    cause: str | None = None  # None blames the value that is written there


def quotable(text: str) -> bool:
    """A secret gets pasted in the wrong place, where only its looks give it away."""
    return text.isprintable() and not _MAY_BE_SECRET.search(text)


def masked(text: str) -> str:
    return text if quotable(text) else "…"


def dotted(keys: Keys) -> str:
    return ".".join(masked(key) for key in keys if isinstance(key, str)) or "The config"
