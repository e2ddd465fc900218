"""DataFrames to a workbook that is ready to read."""

from collections.abc import Mapping

import pandas
from look import ACCENT, WHITE, ems
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.worksheet.worksheet import Worksheet

WIDEST = 60  # characters; longer text wraps


def save(path: str, tables: Mapping[str, pandas.DataFrame], formats: Mapping[str, str] = {}) -> None:
    """`formats` has Excel's number formats, by a column's name."""
    with pandas.ExcelWriter(path, engine="openpyxl") as book:
        for name, table in tables.items():
            table = table.reset_index() if any(table.index.names) else table
            table.to_excel(book, sheet_name=name, index=False, freeze_panes=(1, 0))
            _dress(book.sheets[name], table, formats)


def _dress(sheet: Worksheet, table: pandas.DataFrame, formats: Mapping[str, str]) -> None:
    sheet.auto_filter.ref, sheet.print_title_rows = sheet.dimensions, "1:1"
    sheet.sheet_properties.pageSetUpPr.fitToPage, sheet.page_setup.fitToHeight = True, 0
    sheet.row_dimensions[1].height = 22
    for (name, values), (head, *cells) in zip(table.items(), sheet.columns, strict=True):
        is_day = values.dtype.kind == "M" and (values.dropna() == values.dropna().dt.normalize()).all()
        shown = values.round(2) if values.dtype.kind == "f" else values
        width = 2 * max(ems(str(value)) for value in (name, *shown.dropna().astype(str))) + 7
        sheet.column_dimensions[head.column_letter].width = min(width, WIDEST)
        head.font, head.fill = (
            Font(name="Calibri", size=11, bold=True, color=WHITE),
            PatternFill("solid", ACCENT),
        )
        side = "right" if values.dtype.kind in "iuf" else "left"
        head.alignment = Alignment(side, "center", indent=2 if side == "right" else 1)  # clear of its filter
        for cell in (head, *cells):
            if cell.data_type == "f":  # a customer's "=…" is text
                cell.data_type = "s"
        for cell in cells:
            cell.number_format = formats.get(name, "yyyy-mm-dd" if is_day else cell.number_format)
            cell.alignment = Alignment(side, "center", indent=head.alignment.indent, wrap_text=width > WIDEST)
