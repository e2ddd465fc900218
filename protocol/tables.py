"""A table that is wider than a phone becomes a list, with a few lines for each row."""

import re
from dataclasses import dataclass
from unicodedata import east_asian_width

import pyromark

_PHONE = 36  # columns of fixed-width text in a message


@dataclass
class _Cell:
    source: str
    width: int = 0


def narrowed(markdown: str) -> str:
    if "|" not in markdown:
        return markdown
    source = bytearray(markdown.encode())
    for start, end, rows in reversed(_tables(markdown)):
        widths = [max(cell.width for cell in column) for column in zip(*rows, strict=False)]
        if len(rows) > 1 and len(widths) > 1 and sum(widths) + len(" | ") * (len(widths) - 1) > _PHONE:
            # In a quote or a list, each line starts as the table's first does.
            margin = re.sub(r"[^>\s]", " ", source[:start].decode().rpartition("\n")[2])
            listing = ("", *(line for row in rows[1:] for line in _as_lines(rows[0], row)))
            source[start:end] = (f"\n{margin}".join(listing).rstrip(" ") + "\n").encode()
    return source.decode()


def _as_lines(heads: list[_Cell], row: list[_Cell]) -> list[str]:
    first, *others = (
        cell.source and ": ".join(filter(None, (head.source.strip("*"), cell.source)))
        for head, cell in zip(heads, row, strict=False)
    )
    title = first and "**" + first.replace("**", "") + "**"
    return [*filter(None, (title, *others)), ""]


def _tables(markdown: str) -> list[tuple[int, int, list[list[_Cell]]]]:
    """Each with the bytes that it starts and ends at."""
    source, end = markdown.encode(), 0
    tables: list[tuple[int, int, list[list[_Cell]]]] = []
    rows: list[list[_Cell]] = []
    for event, span in pyromark.events_with_range(markdown, options=pyromark.Options.ENABLE_TABLES):
        match event:
            case {"Start": {"Table": _}}:
                rows, end = [], span["end"]
                tables.append((span["start"], end, rows))
            case {"Start": "TableHead" | "TableRow"}:
                rows.append([])
            case {"Start": "TableCell"}:
                rows[-1].append(_Cell(source[span["start"] : span["end"]].decode().strip()))
            case {"Text": str(text)} | {"Code": str(text)} if span["start"] < end:
                rows[-1][-1].width += sum(1 + (east_asian_width(each) in "WF") for each in text)
    return tables
