"""An XLS, copied into the kind of workbook that an XLSX gives, so that both read alike."""

import sys
from datetime import datetime
from typing import Any

import xlrd
from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.comments import Comment
from openpyxl.styles.numbers import is_timedelta_format
from openpyxl.utils import get_column_letter
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel
from openpyxl.worksheet.worksheet import Worksheet

from workers.documents.contents import Contents, Unreadable
from workers.documents.workbook import text_of


def parse(content: bytes) -> Contents:
    if "EncryptedPackage".encode("utf-16-le") in content:  # an XLSX or DOCX that has a password
        raise Unreadable("encrypted")
    try:
        old = xlrd.open_workbook(
            file_contents=content, formatting_info=True, ragged_rows=True, logfile=sys.stderr
        )
    except xlrd.biffh.XLRDError as error:
        if "encrypted" in str(error):
            raise Unreadable("encrypted") from None
        if "Can't find workbook" in str(error):  # a DOC or a PPT
            raise Unreadable("unknown_kind") from None
        raise
    book = Workbook()
    book.remove(book.worksheets[0])
    for source in old.sheets():
        sheet = book.create_sheet(source.name)
        _copy_cells(old, source, sheet)
        _copy_remarks(source, sheet)
    return Contents(text_of(book))


def _copy_cells(old: xlrd.Book, source: xlrd.sheet.Sheet, sheet: Worksheet) -> None:
    epoch = MAC_EPOCH if old.datemode else WINDOWS_EPOCH
    for row, cells in enumerate(source.get_rows(), 1):
        for column, cell in enumerate(cells, 1):
            if cell.value != "":
                style = old.format_map[old.xf_list[cell.xf_index or 0].format_key].format_str or "General"
                sheet.cell(row, column, _value(cell, style, epoch)).number_format = style


def _value(cell: Any, style: str, epoch: datetime) -> Any:
    match cell.ctype:
        case xlrd.XL_CELL_DATE:
            try:
                return from_excel(cell.value, epoch, timedelta=is_timedelta_format(style))
            except (OverflowError, ValueError):  # such as 20260102, typed into a cell for dates
                return str(cell.value).removesuffix(".0")
        case xlrd.XL_CELL_NUMBER if cell.value.is_integer() and abs(cell.value) < 1e15:
            return int(cell.value)
        case xlrd.XL_CELL_BOOLEAN:
            return bool(cell.value)
        case xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code[cell.value]
        case xlrd.XL_CELL_TEXT:
            return ILLEGAL_CHARACTERS_RE.sub(" ", cell.value)
    return cell.value


def _copy_remarks(source: Any, sheet: Worksheet) -> None:
    sheet.sheet_state = "hidden" if source.visibility else "visible"
    for (row, column), note in source.cell_note_map.items():
        sheet.cell(row + 1, column + 1).comment = Comment(note.text, "")
    for link in source.hyperlink_list:
        if link.type == "url":
            sheet.cell(link.frowx + 1, link.fcolx + 1).hyperlink = link.url_or_path
    for row, settings in source.rowinfo_map.items():
        sheet.row_dimensions[row + 1].hidden = bool(settings.hidden)
    for column, settings in source.colinfo_map.items():
        copy = sheet.column_dimensions[get_column_letter(column + 1)]
        copy.hidden, copy.min, copy.max = bool(settings.hidden), column + 1, column + 1
    for top, bottom, left, right in source.merged_cells:
        sheet.merge_cells(None, top + 1, left + 1, bottom, right)
