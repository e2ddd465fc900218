"""The marks of an XLSX."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from io import BytesIO
from string import digits

from lxml.etree import QName, _Element, iterparse

from workers.documents import workbook
from workers.documents.contents import Contents, gaps_at
from workers.documents.package import Package, is_on, qn
from workers.documents.workbook import Marks, Place, name_of

_BUILT_IN = {"9": "0%", "10": "0.00%"}  # the formats that change a number's meaning and are not written out
_DRAWINGS = r"xl/((drawings|ctrlprops|activex)/.*|cellimages)\.xml"  # the last is WPS's
_TRUE = {"1", "true"}


def parse(content: bytes, package: Package, main: str) -> Contents:
    reader, links = _Reader(package, main), package.links(main)
    marks = {
        sheet.get("name", ""): reader.marks(sheet.get("name", ""), link.target)
        for sheet in package.xml(main).iterfind("{*}sheets/{*}sheet")
        if (link := links.get(sheet.get(qn("r:id"), ""))) and link.target in package
    }
    unread = package.unread(_DRAWINGS, "pictures", "charts", "diagrams", "text_boxes", "controls")
    gaps = gaps_at(formulas_with_no_value=reader.uncomputed) | unread
    return replace(workbook.parse(content, marks), gaps=gaps)


class _Reader:
    def __init__(self, package: Package, main: str) -> None:
        self.uncomputed: list[str] = []
        self._package = package
        self._formats: dict[str | None, str] = {}  # by the number of a cell's style
        self._struck: set[str | None] = set()
        for styles in package.related(main, "styles"):
            self._learn(styles)
        self._partly_struck = {  # by the number of a shared string
            str(number): text
            for part in package.targets(main, "sharedStrings")
            if b"strike" in package.read(part)
            for number, string in enumerate(package.xml(part))
            if (text := _struck(string))
        }

    def marks(self, name: str, part: str) -> Marks:
        marks, links, row = Marks(), self._package.links(part), -1
        for kind, element in _elements(self._package.read(part), "row", "col", "hyperlink"):
            is_hidden = element.get("hidden") in _TRUE
            if kind == "row":
                row = int(element.get("r") or row + 2) - 1
                marks.hidden_rows += [row] if is_hidden else []
                self._cells(name, row, element, marks)
            elif kind == "col" and is_hidden:
                marks.hidden_columns.append((int(element.get("min", 1)) - 1, int(element.get("max", 1)) - 1))
            elif link := links.get(element.get(qn("r:id"), "")):
                marks.links[element.get("ref", "")] = link.target
        for comments in self._package.related(part, "comments"):
            for comment in comments.iter("{*}comment"):
                marks.comments[comment.get("ref", "")] = "".join(t.text or "" for t in comment.iter("{*}t"))
        return marks

    def _learn(self, styles: _Element) -> None:
        written = styles.iterfind("{*}numFmts/*")
        formats = _BUILT_IN | {each.get("numFmtId", ""): each.get("formatCode", "") for each in written}
        fonts = enumerate(styles.iterfind("{*}fonts/{*}font"))
        struck = {str(number) for number, font in fonts if is_on(font.find("{*}strike"))}
        for number, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf")):
            if code := formats.get(style.get("numFmtId", "")):
                self._formats[str(number)] = code
            if style.get("fontId") in struck:
                self._struck.add(str(number))

    def _cells(self, sheet: str, row: int, cells: _Element, marks: Marks) -> None:
        column = -1
        for cell in cells:
            column = _column(name.rstrip(digits)) if (name := cell.get("r")) else column + 1
            if len(cell):
                if (style := cell.get("s")) in self._formats:
                    marks.formats[row, column] = self._formats[style]
                if text := self._text(sheet, (row, column), cell):
                    marks.texts[row, column] = text
                elif style in self._struck:
                    marks.struck.add((row, column))

    def _text(self, sheet: str, place: Place, cell: _Element) -> str | None:
        """Where calamine's value would be blank, or would mislead."""
        kind, first = cell.get("t"), cell[0]
        if kind == "e":
            return cell.findtext("{*}v")
        if kind == "s":
            return self._partly_struck.get(first.text or "")
        if kind == "inlineStr":
            return _struck(first)
        # The value of a formula of the kind "str" may be an empty text.
        if kind != "str" and str(first.tag).endswith("}f") and not cell.findtext("{*}v"):
            self.uncomputed.append(f"{sheet}!{name_of(*place)}")
            return f"={first.text or '…'}"
        return None


def _elements(xml: bytes, *kinds: str) -> Iterator[tuple[str, _Element]]:
    """One at a time, since a large sheet's tree would not fit in memory."""
    tags = [f"{{*}}{kind}" for kind in kinds]
    for _, element in iterparse(BytesIO(xml), tag=tags, resolve_entities=False, remove_comments=True):
        yield QName(element).localname, element
        element.clear()


def _struck(string: _Element) -> str | None:
    """Its text, if a part of that is struck out."""
    return "".join(map(_run, string.iterfind("{*}r"))) if any(map(is_on, string.iter("{*}strike"))) else None


def _run(run: _Element) -> str:
    text = run.findtext("{*}t") or ""
    return f"~~{text}~~" if is_on(run.find("{*}rPr/{*}strike")) else text


@cache
def _column(letters: str) -> int:
    return (_column(letters[:-1]) + 1) * 26 + ord(letters[-1].upper()) - ord("A") if letters else -1
