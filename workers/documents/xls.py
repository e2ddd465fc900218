"""The marks of an XLS."""

import re
import sys
from collections import Counter
from dataclasses import replace
from typing import Any

import xlrd

from workers.documents import workbook
from workers.documents.contents import Contents
from workers.documents.workbook import Marks, name_of

# Neither library tells of what lies on a sheet. This is how an Obj record starts, up to its kind.
_OBJECT = re.compile(rb"\x5d\0..\x15\0\x12\0(.)\0", re.DOTALL)
_UNREAD = {5: "charts", 6: "text_boxes", 8: "pictures", 11: "controls", 12: "controls"}


def parse(content: bytes) -> Contents:
    try:
        book = xlrd.open_workbook(
            file_contents=content, formatting_info=True, ragged_rows=True, logfile=sys.stderr
        )
    except Exception:  # it is stricter than Excel and calamine, about what other programs export
        return workbook.values_only(content, "XLS")
    contents = workbook.parse(content, {sheet.name: _marks(book, sheet) for sheet in book.sheets()})
    unread = Counter(_UNREAD.get(kind[0]) for kind in _OBJECT.findall(content))
    return replace(contents, gaps={f"unread_{what}": str(count) for what, count in unread.items() if what})


def _marks(book: Any, sheet: Any) -> Marks:
    marks = Marks(
        hidden_rows=[row for row, settings in sheet.rowinfo_map.items() if settings.hidden],
        hidden_columns=[
            (column, column) for column, settings in sheet.colinfo_map.items() if settings.hidden
        ],
        comments={name_of(*place): note.text for place, note in sheet.cell_note_map.items()},
        links={
            name_of(at.frowx, at.fcolx): at.url_or_path for at in sheet.hyperlink_list if at.type == "url"
        },
    )
    for row, cells in enumerate(sheet.get_rows()):
        for column, cell in enumerate(cells):
            style = book.xf_list[cell.xf_index or 0]
            if cell.ctype == xlrd.XL_CELL_NUMBER:
                marks.formats[row, column] = book.format_map[style.format_key].format_str or ""
            elif cell.ctype == xlrd.XL_CELL_ERROR:
                marks.texts[row, column] = xlrd.error_text_from_code[cell.value]
            if book.font_list[style.font_index].struck_out:
                marks.struck.add((row, column))
    return marks
