"""Reads the locale files."""

from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from typing import Any

import yaml

from protocol.team import Language
from protocol.wording import Words


@cache
def words_in(language: Language) -> Words:
    source = (files("config") / "locales" / f"{language}.yaml").read_text(encoding="utf-8")
    return Words(dict(_flattened(yaml.load(source, yaml.BaseLoader))))


def _flattened(tree: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for name, value in tree.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value
