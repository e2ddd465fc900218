"""Reads the locale files. Each language has the same keys and the same {values}."""

from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from typing import Any

import yaml

from protocol.team import Language
from protocol.wording import Words


@cache
def words_in(language: Language) -> Words:
    return Words(dict(phrases_in(language)))


def phrases_in(language: Language) -> list[tuple[str, str]]:
    pages = sorted((files("config") / "locales" / language).iterdir(), key=lambda page: page.name)
    trees = (yaml.load(page.read_bytes(), yaml.BaseLoader) for page in pages if page.name.endswith(".yaml"))
    return [pair for tree in trees for pair in _flattened(tree)]


def _flattened(tree: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for name, value in tree.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value
