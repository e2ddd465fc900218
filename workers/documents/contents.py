"""What comes of reading a file."""

from collections.abc import Sequence
from dataclasses import dataclass, field

RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")  # or ten to the sixth would be 106
_SHOWN = 10


@dataclass(frozen=True)
class Contents:
    text: str = ""
    encoding: str = ""  # of plain text that is not UTF-8, as Python names it
    image_type: str | None = None
    image: bytes = b""  # upright, and small enough for every provider
    # What was not read, with its places or number. Each key has its words under `gap` in the locale files.
    gaps: dict[str, str] = field(default_factory=dict)
    scans: Sequence[int] = ()  # pages that are shown as pictures from the start, having no text
    # The name and size of each file that it holds, in the order of `unpack`. A link has no size.
    members: Sequence[tuple[str, int | None]] = ()
    is_archive: bool = False  # and no mail: its text only lists its members
    left_out: int = 0  # characters past the end of `text`, which the caller did not want
    outline: str = ""  # of the whole text, where some is left out

    @property
    def length(self) -> int:
        return len(self.text) + self.left_out

    def unless_empty(self) -> "Contents":
        if not (self.image or self.gaps or self.text.strip()):
            raise Unreadable("empty")
        return self


class Unreadable(Exception):
    def __init__(self, reason: str, detail: str = "") -> None:
        super().__init__(reason, detail)
        self.reason = reason  # has its words under `unreadable` in the locale files
        self.detail = detail  # for the log


def gaps_at(**places: list[str]) -> dict[str, str]:
    """Each kind of gap that a file has, with the first places where it has it."""
    return {gap: listed(found) for gap, found in places.items() if found}


def listed(names: list[str]) -> str:
    return ", ".join(names[:_SHOWN]) + (f" (+{len(names) - _SHOWN})" if names[_SHOWN:] else "")
