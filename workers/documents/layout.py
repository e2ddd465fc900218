"""A PDF page's words where they stand, so that a figure stays under its column's heading."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from ctypes import c_double
from dataclasses import dataclass
from itertools import groupby
from statistics import median
from textwrap import dedent

from pypdfium2 import PdfPage, PdfTextPage, raw  # type: ignore[import-untyped]

from protocol.text import rejoined
from workers.documents.contents import RAISED

_RISE = 1.5  # points above the line
_WIDEST = 300  # characters across a page
_THIN = 2.5  # points; a thicker shape is no stroke

_Rules = dict[int, list[tuple[float, float]]]  # the ends of each level line, by its depth


@dataclass
class _Cell:
    """Words that follow each other on a line. The measures are points, as the text is read."""

    text: str
    indexes: list[int]  # PDFium's, of each character
    turn: int  # quarter turns
    left: float
    right: float
    depth: float  # of its baseline
    height: float

    def goes_on_with(self, word: "_Cell") -> bool:
        gap = max(word.left - self.right, self.left - word.right)  # Arabic goes on to the left
        return abs(self.depth - word.depth) < self.height / 2 and gap < word.height * 0.7


def laid_out(page: PdfTextPage) -> str:
    by_turn = defaultdict[int, list[_Cell]](list)
    for word in _words(page):
        cells = by_turn[word.turn]
        if cells and (cell := cells[-1]).goes_on_with(word):
            cell.text += f" {word.text}"
            cell.indexes += [cell.indexes[-1], *word.indexes]
            cell.left, cell.right = min(cell.left, word.left), max(cell.right, word.right)
        else:
            cells.append(word)
    if 0 in by_turn and (rules := _rules(page.page)):
        for cell in by_turn[0]:
            cell.text = _with_strokes(cell, rules, page)
    return rejoined("\n".join(map(_set, by_turn.values())))


def _rules(page: PdfPage) -> _Rules:
    rules: _Rules = {}
    for shape in page.get_objects([raw.FPDF_PAGEOBJ_PATH], max_depth=1):
        left, bottom, right, top = shape.get_bounds()
        if top - bottom < _THIN < right - left:
            rules.setdefault(round(-(top + bottom) / 2), []).append((left, right))
    return rules


def _with_strokes(cell: _Cell, rules: _Rules, page: PdfTextPage) -> str:
    """A word processor strikes words out by drawing a line. One that runs on past them is a chart's."""
    middle = range(round(cell.depth - cell.height * 0.42), round(cell.depth - cell.height * 0.15) + 1)
    start, end = cell.left - cell.height / 2, cell.right + cell.height / 2
    strokes = [rule for depth in middle for rule in rules.get(depth, ()) if start < rule[0] and rule[1] < end]
    if not strokes:
        return cell.text

    def is_struck(letter: tuple[str, int]) -> bool:
        left, _, right, _ = page.get_charbox(letter[1], loose=True)
        return any(first < (left + right) / 2 < last for first, last in strokes)

    runs = groupby(zip(cell.text, cell.indexes, strict=True), is_struck)
    texts = ((struck, "".join(letter for letter, _ in run)) for struck, run in runs)
    return "".join(re.sub(r".*\S", r"~~\g<0>~~", text) if struck else text for struck, text in texts)


def _words(page: PdfTextPage) -> Iterator[_Cell]:
    # PDFium marks a hyphen at the end of a line with U+FFFE, and writes no line break after it.
    for word in re.finditer(r"[^\s\ufffe]+\ufffe?", _characters(page)):
        first, last = word.start(), word.end() - 1
        turn = round(raw.FPDFText_GetCharAngle(page, first) / (math.pi / 2)) % 4
        boxes = [page.get_charbox(index, loose=True) for index in {first, last}]
        corners = (_turned(box[at], box[at + 1], turn) for box in boxes for at in (0, 2))
        across, down = zip(*corners, strict=True)
        yield _Cell(
            text=_with_raised_digits(word, page, turn).replace("\ufffe", "-"),
            indexes=list(range(first, last + 1)),
            turn=turn,
            left=min(across),
            right=max(across),
            depth=_depth(page, first, turn),
            height=max(down) - min(down),
        )


def _with_raised_digits(word: re.Match[str], page: PdfTextPage, turn: int) -> str:
    """A power or a footnote's mark would pass for the last digits of the figure before it."""

    def figure(digits: re.Match[str]) -> str:
        first, last = word.start() + digits.start(), word.start() + digits.end() - 1
        line = _depth(page, first, turn) - _RISE
        if _depth(page, last, turn) >= line or _size(page, last) >= _size(page, first) * 0.9:  # or it slants
            return digits[0]
        level = sum(_depth(page, index, turn) >= line for index in range(first, last))
        return digits[0][:level] + digits[0][level:].translate(RAISED)

    return re.sub(r"\d{2,}", figure, word[0])


def _depth(page: PdfTextPage, index: int, turn: int) -> float:
    x, y = c_double(), c_double()
    raw.FPDFText_GetCharOrigin(page, index, x, y)
    return _turned(x.value, y.value, turn)[1]


def _size(page: PdfTextPage, index: int) -> float:
    left, bottom, right, top = page.get_charbox(index, loose=True)
    return math.hypot(right - left, top - bottom)


def _characters(page: PdfTextPage) -> str:
    """One for each of PDFium's indexes, which its own text does not promise."""
    text: str = page.get_text_range()
    if len(text) == (count := page.count_chars()):
        return text
    codes = (raw.FPDFText_GetUnicode(page, index) for index in range(count))
    return "".join("\ufffe" if code == 2 else chr(code or 0xFFFD) for code in codes)


def _turned(x: float, y: float, turn: int) -> tuple[float, float]:
    """How far across and down that is, for text that is turned clockwise."""
    return ((x, -y), (-y, -x), (-x, y), (y, x))[turn]


def _set(cells: list[_Cell]) -> str:
    """Where a cell needs more room than it had, all to its right move along, and so stay in line."""
    cells.sort(key=lambda cell: cell.depth)
    placed, line, top = [], -1, -math.inf
    for cell in cells:
        if cell.depth - top > cell.height / 2:
            line, top = line + 1, cell.depth
        placed.append((round(cell.left), line, cell.text))
    placed.sort(key=lambda each: each[0])
    narrowest = (placed[-1][0] - placed[0][0]) / _WIDEST
    unit = max(median((cell.right - cell.left) / len(cell.text) for cell in cells), narrowest, 1)
    lines, column, before = [""] * (line + 1), 0.0, placed[0][0]
    for left, group in groupby(placed, lambda each: each[0]):
        texts = [(line, text) for _, line, text in group]
        needed = max(len(lines[line]) + 2 if lines[line] else 0 for line, _ in texts)
        column, before = max(column + (left - before) / unit, needed), left
        for line, text in texts:
            lines[line] = (lines[line] and f"{lines[line]} ").ljust(round(column)) + text
    return dedent("\n".join(lines))
