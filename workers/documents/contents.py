"""What comes of reading a file."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Contents:
    text: str = ""
    image_type: str | None = None
    image: bytes = b""  # upright, and small enough for every provider
    note: str = ""  # what was not read as text, in English


class Unreadable(Exception):
    def __init__(self, reason: str, detail: str = "") -> None:
        super().__init__(reason, detail)
        self.reason = reason  # has its words under `unreadable` in the locale files
        self.detail = detail


def note_of(gaps: dict[str, list[str]]) -> str:
    """Names each kind of gap that a file has, with the first places where it has it."""
    return "; ".join(f"{gap}: {_first(places)}" for gap, places in gaps.items() if places)


def _first(places: list[str], shown: int = 10) -> str:
    rest = f" and {len(places) - shown} more" if len(places) > shown else ""
    return ", ".join(places[:shown]) + rest
