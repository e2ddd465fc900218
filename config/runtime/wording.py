"""Reads the locale files. Each language has the same keys and the same {values}."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

import yaml

from config.shipped import pages_in
from protocol.team import Language
from protocol.wording import Words


@cache
def words_in(language: Language) -> Words:
    return Words(dict(phrases_in(language)))


def phrases_in(language: Language) -> list[tuple[str, str]]:
    trees = (yaml.load(page, yaml.CBaseLoader) for page in pages_in(f"locales/{language}").values())
    return [pair for tree in trees for pair in _flattened(tree)]


def _flattened(tree: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for name, value in tree.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value
