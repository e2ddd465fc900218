"""How a long text starts, and how much follows. For a table, that is its columns, first rows and size."""

import re
from dataclasses import replace

from protocol.text import clip
from workers.documents.contents import Contents

_SHEET = re.compile(r"^(?=## Sheet: )", re.MULTILINE)
_SHEETS, _LINES = 6, 6
_FIRST, _WIDTH = 1000, 240  # characters of the line that names the columns, and of any other


def shortened(contents: Contents, most: int) -> Contents:
    if len(text := contents.text) <= most:
        return contents
    return replace(contents, text=text[:most], left_out=len(text) - most, outline=_outline_of(text))


def _outline_of(text: str) -> str:
    sheets = [part for part in _SHEET.split(text) if part]
    more = [f"(sheets not shown: {len(sheets) - _SHEETS})"] if sheets[_SHEETS:] else []
    return "\n".join((*map(_start_of, sheets[:_SHEETS]), *more))


def _start_of(part: str) -> str:
    heads = 3 if _SHEET.match(part) else 1  # a sheet starts with its name and its columns' letters
    part = part.rstrip()
    start = part[: 100 * _FIRST].splitlines()[: heads + _LINES - 1]
    lines = [clip(line, _FIRST if n < heads else _WIDTH) for n, line in enumerate(start)]
    after = max(part.count("\n"), part.count("\r")) + 1 - heads
    return "\n".join((*lines, f"({max(after, 0)} lines follow the first)"))
