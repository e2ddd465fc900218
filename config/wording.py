"""Reads the locale files. Each language has the same keys and the same {values}."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from typing import Any

import yaml

from protocol.team import Language
from protocol.wording import Words


@cache
def words_in(language: Language) -> Words:
    pages = sorted((files("config") / "locales" / language).iterdir(), key=lambda page: page.name)
    trees = (yaml.load(page.read_bytes(), yaml.BaseLoader) for page in pages if page.name.endswith(".yaml"))
    phrases = [pair for tree in trees for pair in _flattened(tree)]
    if twice := [key for key, count in Counter(key for key, _ in phrases).items() if count > 1]:
        raise ValueError(f"The locale files of {language} define these twice: {twice}")
    return Words(dict(phrases))


def _flattened(tree: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for name, value in tree.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value
