"""A workbook as one CSV table a sheet. No header is guessed: rows and columns keep their own names."""

import csv
import re
from collections.abc import Iterator
from datetime import datetime, time, timedelta
from io import BytesIO, StringIO
from itertools import groupby
from zipfile import ZipFile

from openpyxl import Workbook, load_workbook
from openpyxl.cell import Cell
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.worksheet import Worksheet

from workers.documents.contents import Contents, gaps_at

_DRAWN = {"pictures": rb"<(\w+:)?pic[ >]", "charts": rb"<(\w+:)?chart ", "text_boxes": rb"<(\w+:)?txBody>"}


def parse(content: bytes, archive: ZipFile) -> Contents:
    # openpyxl gives either a cell's formula or its stored value, so a sheet with formulas is read twice.
    book = load_workbook(BytesIO(content), keep_links=False)
    stored = load_workbook(BytesIO(content), keep_links=False, data_only=True, read_only=True)
    uncomputed = [place for sheet in book.worksheets for place in _fill_in(sheet, stored[sheet.title])]
    drawings = b"".join(archive.read(part) for part in archive.namelist() if part.startswith("xl/drawings/"))
    counts = {what: len(re.findall(tag, drawings)) for what, tag in _DRAWN.items()}
    unread = {f"unread_{what}": str(count) for what, count in counts.items() if count}
    return Contents(text_of(book), gaps=gaps_at(formulas_with_no_value=uncomputed) | unread)


def text_of(book: Workbook) -> str:
    return "\n".join(map(_section, book.worksheets)) if any(map(_filled, book.worksheets)) else ""


def _filled(sheet: Worksheet) -> list[Cell]:
    # iter_rows() would make every empty cell up to the furthest one that was ever formatted.
    cells = (cell for _, cell in sorted(sheet._cells.items()) if isinstance(cell, Cell))
    return [cell for cell in cells if cell.value is not None or cell.comment]


def _fill_in(sheet: Worksheet, stored: Worksheet) -> list[str]:
    """Puts each formula's stored value in its place, and names the cells that have none."""
    formulas = {(cell.row, cell.column): cell for cell in _filled(sheet) if cell.data_type == "f"}
    if not formulas:
        return []
    rows, columns = zip(*formulas, strict=True)
    top, left = min(rows), min(columns)
    for row, cells in enumerate(stored.iter_rows(top, max(rows), left, max(columns)), top):
        for column, cell in enumerate(cells, left):
            computed = cell.value is not None or cell.data_type == "str"  # which may be an empty string
            if computed and (formula := formulas.pop((row, column), None)):
                formula.value = cell.value
    return [f"{sheet.title}!{cell.coordinate}" for cell in formulas.values()]


def _section(sheet: Worksheet) -> str:
    cells = _filled(sheet)
    columns = sorted({cell.column for cell in cells})
    table = StringIO()
    writer = csv.writer(table, lineterminator="\n")
    if cells:
        writer.writerow(["row", *map(get_column_letter, columns)])
    for number, row in groupby(cells, lambda cell: cell.row):
        shown = {cell.column: _shown(cell) for cell in row}
        writer.writerow([number, *(shown.get(column, "") for column in columns)])
    hidden = "" if sheet.sheet_state == "visible" else " (hidden)"
    return f"## Sheet: {sheet.title}{hidden}\n{table.getvalue()}{''.join(_remarks(sheet, cells))}"


def _remarks(sheet: Worksheet, cells: list[Cell]) -> Iterator[str]:
    lists = {
        "Merged cells": [span.coord for span in sorted(sheet.merged_cells.ranges, key=lambda s: s.bounds)],
        "Hidden rows": [str(number) for number, row in sheet.row_dimensions.items() if row.hidden],
        "Hidden columns": [column.range for column in sheet.column_dimensions.values() if column.hidden],
    }
    yield from (f"{what}: {' '.join(places)}\n" for what, places in lists.items() if places)
    yield from (f"Comment on {cell.coordinate}: {cell.comment.text}\n" for cell in cells if cell.comment)
    for cell in cells:
        if cell.hyperlink and cell.hyperlink.target not in {None, cell.value}:
            yield f"Link on {cell.coordinate}: {cell.hyperlink.target}\n"


def _shown(cell: Cell) -> str:
    """The value in full, with as much of its format as changes its meaning."""
    match value := cell.value:
        case None:
            return ""
        case bool():
            return str(value).upper()
        case int() if re.fullmatch("00+", cell.number_format):  # a postcode or an article number
            return str(value).zfill(len(cell.number_format))
        case int() | float() if "%" in re.sub(r'"[^"]*"|[\\_*].', "", cell.number_format):
            return f"{value * 100:.15g}%"
        case float():
            return f"{value:.15g}"  # Excel's own precision
        case datetime() if value.time() == time.min:
            return value.date().isoformat()
        case timedelta():
            minutes, seconds = divmod(round(abs(value).total_seconds()), 60)
            return f"{'-' if value.days < 0 else ''}{minutes // 60}:{minutes % 60:02}:{seconds:02}"
        case str():
            return value
    return str(getattr(value, "text", value))  # an array formula is an object
