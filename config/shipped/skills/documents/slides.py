"""A 16:9 deck with PowerPoint's own titles, tables and charts. Lengths are in points."""

import math
import re
from collections.abc import Sequence
from copy import deepcopy
from typing import Any, NamedTuple

import pandas
from look import ACCENT, GREY, INK, RULE, TINT, WHITE, ems, is_chinese, with_our_theme
from PIL import Image
from pptx import Presentation
from pptx.chart.data import CategoryChartData
from pptx.dml.color import RGBColor
from pptx.enum.chart import (
    XL_CHART_TYPE,
    XL_LABEL_POSITION,
    XL_LEGEND_POSITION,
    XL_TICK_LABEL_POSITION,
    XL_TICK_MARK,
)
from pptx.enum.shapes import MSO_SHAPE, PP_PLACEHOLDER
from pptx.enum.text import MSO_ANCHOR, PP_ALIGN
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.util import Pt


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def lengths(self) -> list[int]:
        return [Pt(each) for each in self]


TITLE, BODY, NUMBER = Box(54, 28, 852, 76), Box(54, 120, 852, 372), Box(826, 500, 80, 24)
MAIN, ASIDE = BODY._replace(width=570), Box(644, 120, 262, 372)
COVER, SUBTITLE = Box(80, 130, 800, 160), Box(80, 300, 800, 80)
KINDS = {
    "column": XL_CHART_TYPE.COLUMN_CLUSTERED,
    "bar": XL_CHART_TYPE.BAR_CLUSTERED,
    "line": XL_CHART_TYPE.LINE,
    "pie": XL_CHART_TYPE.PIE,
}
GAP = 1.1  # between points, in units of the font's size
MOST_LABELS = 16  # a chart with more values has an axis instead
_COVER, _WITH_POINTS, _TITLE_ONLY = 0, 1, 5  # among python-pptx's layouts


class Deck:
    def __init__(self, title: str, subtitle: str = "") -> None:
        self._file = Presentation()
        self._file.slide_width, self._file.slide_height = Pt(960), Pt(540)
        self._file.core_properties.title, self._file.core_properties.last_modified_by = title, ""
        self._file.core_properties.comments = ""
        self._layouts = {n: self._file.slide_layouts[n] for n in (_COVER, _WITH_POINTS, _TITLE_ONLY)}
        self._set_master()
        cover = self._file.slides.add_slide(self._layouts[_COVER])
        _write(cover.shapes.title, COVER, [title], (42, 36, 30), WHITE, anchor=MSO_ANCHOR.BOTTOM)
        _write(cover.placeholders[1], SUBTITLE, [subtitle or " "], (20, 16), TINT)

    def points(self, title: str, points: Sequence[str], *, notes: str = "") -> None:
        self._slide(title, points, BODY, notes)

    def figures(
        self, title: str, figures: Sequence[tuple[str, str]], *, points: Sequence[str] = (), notes: str = ""
    ) -> None:
        """Up to four large values, each with its label."""
        slide = self._slide(title, points, Box(54, 306, 852, 186), notes)
        width, top = (BODY.width + 18) / len(figures) - 18, 130 if points else 200
        boxes = [Box(BODY.left + n * (width + 18), top, width, 150) for n in range(len(figures))]
        widest = max(ems(str(value)) for value, _ in figures)
        size = min(44, int((width - 30) / (1.1 * widest)))
        for box, (value, label) in zip(boxes, figures, strict=True):
            _fitting([label], box._replace(height=60), (16,))
            tile = slide.shapes.add_shape(MSO_SHAPE.RECTANGLE, *box.lengths)
            tile._element.remove(tile._element.xpath("p:style")[0])  # with its outline and shadow
            _fill(tile, TINT)
            _write(tile, box, [f"**{value}**"], (size,), ACCENT, MSO_ANCHOR.MIDDLE, PP_ALIGN.CENTER)
            _put(tile.text_frame.add_paragraph(), label, 16, GREY, PP_ALIGN.CENTER)

    def chart(
        self,
        title: str,
        table: pandas.DataFrame | pandas.Series,
        kind: str = "column",
        *,
        unit: str = "",
        number_format: str = "#,##0",
        points: Sequence[str] = (),
        notes: str = "",
    ) -> None:
        table, data = pandas.DataFrame(table), CategoryChartData(number_format)
        data.categories = _categories(table.index)
        for name, values in table.items():
            data.add_series(str(name), [None if pandas.isna(value) else float(value) for value in values])
        shapes = self._slide(title, points, ASIDE, notes).shapes
        chart = shapes.add_chart(KINDS[kind], *(MAIN if points else BODY).lengths, data).chart
        chart.font.size, chart.font.color.rgb = Pt(14), RGBColor.from_string(INK)
        chart.has_title, chart.has_legend = bool(unit), kind == "pie" or len(table.columns) > 1
        if unit:
            _put(chart.chart_title.text_frame.paragraphs[0], unit, 14, GREY, PP_ALIGN.CENTER)
        if chart.has_legend:
            chart.legend.position, chart.legend.include_in_layout = XL_LEGEND_POSITION.BOTTOM, False
        _label(
            chart, kind, number_format, each=kind == "pie" or (kind != "line" and table.size <= MOST_LABELS)
        )

    def table(self, title: str, table: pandas.DataFrame, *, notes: str = "") -> None:
        body = [
            ["" if pandas.isna(value) else str(value) for value in row] for row in table.itertuples(False)
        ]
        rows = [list(map(str, table.columns)), *body]
        needs = [min(max(map(ems, column)), 24) + 2 for column in zip(*rows, strict=True)]
        widths = [BODY.width * need / sum(needs) for need in needs]
        for size in (18, 16, 14):
            heights = [max(map(_height, row, widths, [size] * len(row))) + 14 for row in rows]
            if sum(heights) <= BODY.height:
                break
        else:
            raise ValueError(f"The table of “{title}” does not fit. Show fewer rows, or shorten its cells.")
        shapes = self._slide(title, (), BODY, notes).shapes
        grid = shapes.add_table(len(rows), len(widths), *BODY.lengths).table
        spare = min((BODY.height - sum(heights)) / len(rows), 16)
        for row, height in zip(grid.rows, heights, strict=True):
            row.height = Pt(height + spare)
        for x, width in enumerate(widths):
            grid.columns[x].width = Pt(width)
            is_numeric = all(re.fullmatch(r"\W{0,3}(\d[\d,. ]*\S{0,3})?", row[x]) for row in body) and x > 0
            for y, row in enumerate(rows):
                cell, align = grid.cell(y, x), PP_ALIGN.RIGHT if is_numeric else PP_ALIGN.LEFT
                cell.vertical_anchor = MSO_ANCHOR.MIDDLE
                _fill(cell, ACCENT if not y else WHITE if y % 2 else TINT)
                _put(cell.text_frame.paragraphs[0], row[x], size, INK if y else WHITE, align)

    def picture(self, title: str, path: str, *, points: Sequence[str] = (), notes: str = "") -> None:
        box = MAIN if points else BODY
        with Image.open(path) as image:
            scale = min(box.width / image.width, box.height / image.height)
            width, height = scale * image.width, scale * image.height
        place = Box(box.left + (box.width - width) / 2, box.top + (box.height - height) / 2, width, height)
        self._slide(title, points, ASIDE, notes).shapes.add_picture(path, *place.lengths)

    def save(self, path: str) -> None:
        self._file.save(path)

    def _set_master(self) -> None:
        master, cover = self._file.slide_master, self._layouts[_COVER]
        theme = master.part.part_related_by(RELATIONSHIP_TYPE.THEME)
        theme._blob = with_our_theme(theme.blob)
        for layout in [each for each in master.slide_layouts if each not in self._layouts.values()]:
            master.slide_layouts.remove(layout)
        for shape, box in zip(master.placeholders, (TITLE, BODY, None, None, NUMBER), strict=True):
            if box:
                _place(shape, box)
        _place(cover.placeholders[0], COVER)
        _place(cover.placeholders[1], SUBTITLE)
        _fill(cover.background, ACCENT)
        [title] = master._element.xpath("p:txStyles/p:titleStyle/a:lvl1pPr")
        title.set("algn", "l")
        title.find("{*}defRPr").attrib.update({"sz": "2800", "b": "1"})
        master._element.xpath("p:txStyles/p:bodyStyle/a:lvl1pPr/a:defRPr")[0].set("sz", "2400")

    def _slide(self, title: str, points: Sequence[str], box: Box, notes: str) -> Any:
        layout = self._layouts[_WITH_POINTS if points else _TITLE_ONLY]
        slide = self._file.slides.add_slide(layout)
        _write(slide.shapes.title, TITLE, [title], (28, 24), ACCENT, MSO_ANCHOR.MIDDLE)
        if points:
            sizes = (26, 22, 18) if box == BODY else (20, 18, 16)
            anchor = MSO_ANCHOR.MIDDLE if box == ASIDE else MSO_ANCHOR.TOP
            _write(slide.placeholders[1], box, points, sizes, INK, anchor, spaced=True)
        for shape in layout.placeholders:
            if shape.placeholder_format.type == PP_PLACEHOLDER.SLIDE_NUMBER:
                slide.shapes._spTree.append(deepcopy(shape._element))
        if notes:
            slide.notes_slide.notes_text_frame.text = notes
        return slide


def _categories(index: pandas.Index) -> list[str]:
    """Dates leave out what they all share."""
    if isinstance(index, pandas.DatetimeIndex) and index.is_normalized:
        if index.is_month_start.all() or index.is_month_end.all():
            return list(index.strftime("%Y-%m"))
        if index.year.nunique() == 1:
            return list(index.strftime("%m-%d"))
    return list(index.astype(str))


def _label(chart: Any, kind: str, number_format: str, *, each: bool) -> None:
    plot = chart.plots[0]
    plot.vary_by_categories = kind == "pie"
    for series in plot.series if each else ():
        labels = series.data_labels
        labels.show_value, labels.position = True, XL_LABEL_POSITION.OUTSIDE_END
        labels.number_format, labels.number_format_is_linked = number_format, False
    if kind == "pie":
        return
    values, categories = chart.value_axis, chart.category_axis
    values.visible = values.has_major_gridlines = not each
    if not each:
        values.major_gridlines.format.line.color.rgb = RGBColor.from_string(RULE)
        values.format.line.fill.background()
    values.major_tick_mark = categories.major_tick_mark = XL_TICK_MARK.NONE
    categories.format.line.color.rgb = RGBColor.from_string(RULE)
    categories.tick_label_position, categories.reverse_order = XL_TICK_LABEL_POSITION.LOW, kind == "bar"
    if kind != "line":
        plot.gap_width = 70
        if min(value or 0 for series in plot.series for value in series.values) >= 0:
            values.minimum_scale = 0  # PowerPoint would cut off bars that are nearly equal


def _write(
    shape: Any,
    box: Box,
    texts: Sequence[str],
    sizes: Sequence[int],
    colour: str,
    anchor: MSO_ANCHOR = MSO_ANCHOR.TOP,
    align: PP_ALIGN = PP_ALIGN.LEFT,
    *,
    spaced: bool = False,
) -> None:
    size, frame = _fitting(texts, box._replace(width=box.width - 27 * spaced), sizes), shape.text_frame
    _place(shape, box)
    frame.word_wrap, frame.vertical_anchor = True, anchor
    for n, text in enumerate(texts):
        paragraph = frame.add_paragraph() if n else frame.paragraphs[0]
        paragraph.space_before = Pt(GAP * size if n else 0)
        _put(paragraph, text, size, colour, align)


def _fitting(texts: Sequence[str], box: Box, sizes: Sequence[int]) -> int:
    for size in sizes:
        if sum(_height(text, box.width, size) + GAP * size for text in texts) - GAP * size <= box.height - 8:
            return size
    raise ValueError(f"This does not fit. Shorten it, or split the slide: {' / '.join(texts)[:200]}")


def _height(text: str, width: float, size: int) -> float:
    lines = text.replace("**", "").split("\n")
    return 1.3 * size * sum(math.ceil(ems(line) * size / (width - 15)) or 1 for line in lines)


def _put(paragraph: Any, text: str, size: int, colour: str, align: PP_ALIGN) -> None:
    """What stands between two ** is bold."""
    paragraph.alignment = align
    for n, piece in enumerate(text.split("**")):
        for number, line in enumerate(piece.split("\n")):
            if number:
                paragraph.add_line_break()
            run = paragraph.add_run()
            run.text, run.font.size, run.font.bold = line, Pt(size), bool(n % 2) or None
            run.font.color.rgb = RGBColor.from_string(colour)
            if is_chinese(text):  # so that no line starts with a comma
                run.font._rPr.set("lang", "zh-CN")


def _place(shape: Any, box: Box) -> None:
    shape.left, shape.top, shape.width, shape.height = box.lengths


def _fill(shape: Any, colour: str) -> None:
    shape.fill.solid()
    shape.fill.fore_color.rgb = RGBColor.from_string(colour)
