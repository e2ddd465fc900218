"""The data that comes with PassTo: this folder. YAML is read with libyaml, since every start waits for it."""

from pathlib import Path
from typing import Any

import yaml

ROOT = Path(__file__).parent


def shipped(path: str) -> Any:
    return yaml.load((ROOT / path).read_bytes(), yaml.CSafeLoader)


def pages_in(folder: str) -> dict[str, str]:
    """The text of each YAML file there, by its name without the suffix."""
    return {page.stem: page.read_text("utf-8") for page in sorted((ROOT / folder).glob("*.yaml"))}
