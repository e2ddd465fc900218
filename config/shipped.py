"""Reads the YAML files that come with PassTo. It uses libyaml, since every start waits for them."""

from importlib.resources import files
from typing import Any

import yaml


def shipped(path: str, package: str = "config") -> Any:
    return yaml.load((files(package) / path).read_bytes(), yaml.CSafeLoader)


def pages_in(folder: str) -> dict[str, str]:
    """The text of each YAML file there, by its name without the suffix."""
    pages = sorted((files("config") / folder).iterdir(), key=lambda page: page.name)
    return {
        page.name.removesuffix(".yaml"): page.read_text("utf-8")
        for page in pages
        if page.name.endswith(".yaml")
    }
