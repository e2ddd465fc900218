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

from pypdfium2 import PdfTextPage, raw  # type: ignore[import-untyped]

_WIDEST = 300  # characters across a page


@dataclass
class _Cell:
    """Words that follow each other on a line. The measures are points, as the text is read."""

    text: str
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
            cell.left, cell.right = min(cell.left, word.left), max(cell.right, word.right)
        else:
            cells.append(word)
    return "\n".join(map(_set, by_turn.values()))


def _words(page: PdfTextPage) -> Iterator[_Cell]:
    # PDFium marks a hyphen at the end of a line with U+FFFE, and writes no line break after it.
    for word in re.finditer(r"[^\s\ufffe]+\ufffe?", text := _characters(page)):
        first, last = word.start(), word.end() - 1
        turn = round(raw.FPDFText_GetCharAngle(page, first) / (math.pi / 2)) % 4
        x, y = c_double(), c_double()
        raw.FPDFText_GetCharOrigin(page, first, x, y)
        boxes = [page.get_charbox(index, loose=True) for index in {first, last}]
        corners = (_turned(box[at], box[at + 1], turn) for box in boxes for at in (0, 2))
        across, down = zip(*corners, strict=True)
        letters = text[first : last + 1].replace("\ufffe", "-").encode("utf-16", "surrogatepass")
        yield _Cell(
            text=letters.decode("utf-16", "replace"),
            turn=turn,
            left=min(across),
            right=max(across),
            depth=_turned(x.value, y.value, turn)[1],
            height=max(down) - min(down),
        )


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
