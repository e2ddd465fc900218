"""Plain data, as JSON and YAML give it."""

from collections.abc import Callable
from typing import Any


def each_text(
    change: Callable[[str], str], value: Any, change_key: Callable[[Any], Any] = lambda key: key
) -> Any:
    if isinstance(value, dict):
        return {change_key(key): each_text(change, inner, change_key) for key, inner in value.items()}
    if isinstance(value, list):
        return [each_text(change, item, change_key) for item in value]
    return change(value) if isinstance(value, str) else value
