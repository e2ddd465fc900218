"""A workbook as one CSV table a sheet. No header is guessed: rows and columns keep their own names.

calamine reads the values of every kind of workbook. What it leaves out comes as `Marks`.
"""

import csv
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime, time, timedelta
from functools import cache
from io import BytesIO, StringIO

from python_calamine import CalamineSheet, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from workers.documents.contents import Contents, Unreadable

Place = tuple[int, int]  # the row and the column, from 0


@dataclass
class Marks:
    """What a sheet says besides its values."""

    formats: dict[Place, str] = field(default_factory=dict)
    texts: dict[Place, str] = field(default_factory=dict)  # in place of the value, as an error is
    struck: set[Place] = field(default_factory=set)
    hidden_rows: list[int] = field(default_factory=list)
    hidden_columns: list[tuple[int, int]] = field(default_factory=list)  # the first and the last
    comments: dict[str, str] = field(default_factory=dict)  # by the cell's name
    links: dict[str, str] = field(default_factory=dict)


def parse(content: bytes, marks: Mapping[str, Marks]) -> Contents:
    try:
        book = CalamineWorkbook.from_filelike(BytesIO(content))
    except PasswordError:
        raise Unreadable("encrypted") from None
    sections, is_blank = [], True
    for about in (each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet):
        sheet, marked = book.get_sheet_by_name(about.name), marks.get(about.name, Marks())
        rows = _rows(sheet, marked)
        heading = f"## Sheet: {about.name}{'' if about.visible == SheetVisibleEnum.Visible else ' (hidden)'}"
        sections.append(f"{heading}\n{_table(rows)}{''.join(_remarks(sheet, marked))}")
        is_blank = is_blank and not (rows or marked.comments)
    return Contents() if is_blank else Contents("\n".join(sections))


def values_only(content: bytes, kind: str) -> Contents:
    return replace(parse(content, {}), gaps={"values_only": kind})


def name_of(row: int, column: int) -> str:
    return f"{_letters(column)}{row + 1}"


def _letters(column: int) -> str:
    return (_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def _rows(sheet: CalamineSheet, marks: Marks) -> dict[int, dict[int, str]]:
    """Only the cells that hold something."""
    rows: dict[int, dict[int, str]] = {}
    top, left = sheet.start or (0, 0)
    for row, values in enumerate(sheet.to_python(), top):
        filled = ((column, value) for column, value in enumerate(values, left) if value != "")
        if cells := {column: _shown(value, marks.formats.get((row, column), "")) for column, value in filled}:
            rows[row] = cells
    for (row, column), text in marks.texts.items():
        rows.setdefault(row, {})[column] = text
    for row, column in marks.struck:
        if column in rows.get(row, ()):
            rows[row][column] = f"~~{rows[row][column]}~~"
    return rows


def _table(rows: dict[int, dict[int, str]]) -> str:
    columns = sorted({column for row in rows.values() for column in row})
    table = StringIO()
    writer = csv.writer(table, lineterminator="\n")
    if rows:
        writer.writerow(["row", *map(_letters, columns)])
    writer.writerows([row + 1, *(rows[row].get(column, "") for column in columns)] for row in sorted(rows))
    return table.getvalue()


def _remarks(sheet: CalamineSheet, marks: Marks) -> Iterator[str]:
    merged = sorted(sheet.merged_cell_ranges or ())
    lists = {
        "Merged cells": [f"{name_of(*first)}:{name_of(*last)}" for first, last in merged],
        "Hidden rows": [str(row + 1) for row in marks.hidden_rows],
        "Hidden columns": [f"{_letters(first)}:{_letters(last)}" for first, last in marks.hidden_columns],
    }
    yield from (f"{what}: {' '.join(places)}\n" for what, places in lists.items() if places)
    yield from (f"Comment on {cell}: {text}\n" for cell, text in marks.comments.items())
    yield from (f"Link on {cell}: {target}\n" for cell, target in marks.links.items())


def _shown(value: object, style: str) -> str:
    """The value in full, with as much of its format as changes its meaning."""
    match value:
        case str():
            return value.replace("\r\n", "\n")
        case bool():
            return str(value).upper()
        case int() | float() if _is_percentage(style):
            return f"{value * 100:.15g}%"
        case int() | float() if value % 1 == 0 and abs(value) < 2**53:
            return str(int(value)).zfill(_digits(style))
        case int() | float():
            return f"{value:.15g}"  # Excel's own precision
        case datetime() if value.time() == time.min:
            return value.date().isoformat()
        case timedelta():
            minutes, seconds = divmod(round(abs(value).total_seconds()), 60)
            return f"{'-' if value.days < 0 else ''}{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return str(value)


@cache
def _is_percentage(style: str) -> bool:
    return "%" in re.sub(r'"[^"]*"|[\\_*].', "", style)


@cache
def _digits(style: str) -> int:
    """That a postcode or an article number is padded to."""
    return len(style) if re.fullmatch("00+", style) else 0
