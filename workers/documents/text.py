"""Plain text, in any encoding that is known."""

import csv
from collections import Counter
from contextlib import suppress

from config.runtime.decoding import plain_text
from workers.documents.contents import Contents, Unreadable, first_lines

_SAMPLE = 100  # lines that tell a table


def parse(content: bytes) -> Contents:
    if (plain := plain_text(content)) is None:
        raise Unreadable("unknown_kind")
    gaps = {"guessed_encoding": plain.guess} if plain.guess else {}
    return Contents(plain.text, plain.encoding, gaps=gaps, outline=_outline(plain.text))


def _outline(text: str) -> str:
    """It is a table if one separator cuts most of its lines alike."""
    lines = list(filter(None, text[:100_000].splitlines()))[:_SAMPLE]
    if (columns := max(_columns(lines, separator) for separator in ",;\t|")) < 2:
        return ""
    count = (text.count("\n") or text.count("\r")) + (not text.endswith(("\n", "\r")))
    return f"{count} lines, {columns} columns\n{first_lines(text)}"


def _columns(lines: list[str], separator: str) -> int:
    with suppress(csv.Error):
        widths = Counter(map(len, csv.reader(lines, delimiter=separator)))
        return next((width for width, rows in widths.items() if rows > 0.7 * widths.total()), 0)
    return 0
