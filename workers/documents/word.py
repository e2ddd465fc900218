"""A DOCX as Markdown, in the document's order and as if its tracked changes were accepted.

The XML is walked here because each converter drops or misreads something that changes the meaning:
ticks, strokes, deleted rows or the numbers of clauses.
"""

import re
from collections import Counter
from collections.abc import Iterator

from lxml.etree import QName, _Element, strip_elements

from workers.documents.contents import Contents
from workers.documents.numbering import Numbering, setting
from workers.documents.package import Package, is_on, qn

_MARKS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_REFERENCES = {"footnoteReference": "Footnote", "endnoteReference": "Endnote", "commentReference": "Comment"}
_UNREAD = {"pic": "pictures", "imagedata": "pictures", "chart": "charts", "relIds": "diagrams"}
_UNREAD |= {"OLEObject": "embedded_files", "altChunk": "embedded_files", "oMath": "equations"}
_LOOKS = {"strike": "~~{}~~", "dstrike": "~~{}~~", "vanish": "<hidden>{}</hidden>"}
_SEAMS = re.compile(r"~~~~|</(\w+)><\1>")  # between two runs of one look
# Forms are ticked with these too, by their font and the last byte of their code.
_SYMBOLS = {
    "Wingdings": {"6F": "☐", "A8": "☐", "FB": "✗", "FC": "✓", "FD": "☒", "FE": "☑"},
    "Wingdings 2": {"4F": "✗", "50": "✓", "52": "☑", "53": "☒", "54": "☒", "A3": "☐"},
}


def parse(package: Package, main: str) -> Contents:
    walk = _Walk(package, main)
    blocks = [*walk.blocks(_cleaned(package.xml(main))), *dict.fromkeys(walk.margins(main))]
    gaps = {f"unread_{what}": str(count) for what, count in walk.unread.items()}
    return Contents("\n\n".join(blocks), gaps=gaps)


class _Walk:
    def __init__(self, package: Package, main: str) -> None:
        self.package, self.links = package, package.links(main)
        styles = (style for root in package.related(main, "styles") for style in root.iter(qn("w:style")))
        self.styles = {style.get(qn("w:styleId")): style for style in styles}
        self.unread = Counter[str]()
        self.numbering = next(map(Numbering, package.related(main, "numbering")), None)

    def blocks(self, parent: _Element) -> Iterator[str]:
        for element in parent.iterchildren("{*}*"):
            if element.tag == qn("w:p"):
                prefix = self._prefix(element)  # an empty item uses up its number too
                if text := _SEAMS.sub("", self._inline(element)).strip():
                    yield prefix + text
            elif element.tag == qn("w:tbl"):
                yield "\n".join(self._row(row) for row in _nearest(element, "w:tr"))
            elif (name := QName(element).localname) in _UNREAD:
                self.unread[_UNREAD[name]] += 1
            else:
                yield from self.blocks(element)

    def margins(self, main: str) -> Iterator[str]:
        for kind, part in self.package.links(main).values():
            if kind in {"header", "footer", "footnotes", "endnotes", "comments"} and part in self.package:
                root, self.links = _cleaned(self.package.xml(part)), self.package.links(part)
                for entry in root if kind.endswith("s") else [root]:
                    label = f"{kind.removesuffix('s').title()} {entry.get(qn('w:id'), '')}".strip()
                    if text := "\n".join(self.blocks(entry)):
                        yield f"[{label}]: {text}"

    def _row(self, row: _Element) -> str:
        cells = [""] * int(setting(row, "trPr", "gridBefore") or 0)
        for cell in _nearest(row, "w:tc"):
            cells.append("\n".join(self.blocks(cell)).replace("|", r"\|").replace("\n", "<br>"))
            cells += [""] * (int(setting(cell, "tcPr", "gridSpan") or 1) - 1)
        return f"| {' | '.join(cells)} |"

    def _prefix(self, paragraph: _Element) -> str:
        style = self.styles.get(setting(paragraph, "pPr", "pStyle"))
        heading = re.fullmatch(r"title|heading (\d)", (setting(style, "name") or "").lower())
        prefix = "#" * int(heading[1] or 1) + " " if heading else ""
        list_id, depth = (
            setting(paragraph, "pPr", "numPr", key) or setting(style, "pPr", "numPr", key)
            for key in ("numId", "ilvl")
        )
        return prefix + (self.numbering.next(list_id, int(depth or 0)) if self.numbering and list_id else "")

    def _inline(self, parent: _Element) -> str:
        return "".join(map(self._piece, parent.iterchildren("{*}*")))

    def _piece(self, element: _Element) -> str:
        name = QName(element).localname
        if name in _UNREAD:
            self.unread[_UNREAD[name]] += 1
            return ""
        if name in _REFERENCES:
            return f"[{_REFERENCES[name]} {element.get(qn('w:id'))}]"
        if name == "hyperlink" and (link := self.links.get(element.get(qn("r:id"), ""))):
            return f"[{self._inline(element)}]({link.target})"
        if name == "txbxContent":
            return "".join(f"\n{block}\n" for block in self.blocks(element))
        match name:
            case "t":
                return element.text or ""
            case "r":
                return self._run(element)
            case "ffData":
                return _field(element)
            case "sym":
                return self._symbol(element)
        return "" if name == "pPr" else _MARKS.get(name) or self._inline(element)

    def _run(self, run: _Element) -> str:
        if not (text := self._inline(run)).strip():
            return text
        paragraph = next(run.iterancestors(qn("w:p")), None)
        styles = map(self.styles.get, (setting(paragraph, "pPr", "pStyle"), setting(run, "rPr", "rStyle")))
        holders = (holder for holder in (*styles, run) if holder is not None)
        looks = {QName(look).localname: look for holder in holders for look in holder.iterfind("{*}rPr/*")}
        if setting(run, "rPr", "vertAlign") == "superscript":  # or ten to the sixth would be 106
            text = f"<sup>{text}</sup>"
        for look, marked in _LOOKS.items():
            text = marked.format(text) if is_on(looks.get(look)) else text
        return text

    def _symbol(self, symbol: _Element) -> str:
        font, code = symbol.get(qn("w:font"), ""), symbol.get(qn("w:char"), "")[-2:].upper()
        if known := _SYMBOLS.get(font, {}).get(code):
            return known
        self.unread["symbols"] += 1
        return "\ufffd"


def _field(data: _Element) -> str:
    """A box or a drop-down of a form. What was typed into a text field follows as ordinary text."""
    if (box := data.find(qn("w:checkBox"))) is not None:
        state = box.find(qn("w:checked"))
        return "☒" if is_on(box.find(qn("w:default")) if state is None else state) else "☐"
    if (menu := data.find(qn("w:ddList"))) is not None:
        entries = dict(enumerate(entry.get(qn("w:val"), "") for entry in menu.iter(qn("w:listEntry"))))
        chosen = int(setting(menu, "result") or setting(menu, "default") or 0)
        return f"[Drop-down: {entries.get(chosen, '').strip()}]"
    return ""


def _cleaned(root: _Element) -> _Element:
    """Without deleted text, and without the second copy of a shape that Word keeps for old readers."""
    for mark in root.findall(f".//{qn('w:trPr')}/{qn('w:del')}/../.."):
        mark.tag = qn("w:del")
    strip_elements(root, qn("w:del"), qn("w:moveFrom"), "{*}Fallback")
    return root


def _nearest(parent: _Element, tag: str) -> Iterator[_Element]:
    """Rows and cells may be wrapped in content controls."""
    for element in parent:
        yield from [element] if element.tag == qn(tag) else _nearest(element, tag)
