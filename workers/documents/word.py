"""A DOCX as Markdown, in the document's order and as if its tracked changes were accepted.

The XML is walked here because python-docx's own text leaves out insertions, content controls and text boxes.
"""

import re
from collections import Counter
from collections.abc import Iterator
from io import BytesIO

import docx
from docx.document import Document
from docx.oxml import parse_xml
from docx.oxml.ns import qn
from lxml.etree import QName, _Element, strip_elements

from workers.documents.contents import Contents
from workers.documents.numbering import Numbering, setting

_MARKS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_REFERENCES = {"footnoteReference": "Footnote", "endnoteReference": "Endnote", "commentReference": "Comment"}
_UNREAD = {"pic": "pictures", "imagedata": "pictures", "chart": "charts", "relIds": "diagrams"}
_UNREAD |= {"OLEObject": "embedded_files", "altChunk": "embedded_files", "oMath": "equations"}


def parse(content: bytes) -> Contents:
    document = docx.Document(BytesIO(content))
    walk = _Walk(document)
    blocks = [*walk.blocks(_cleaned(document.element.body)), *dict.fromkeys(walk.margins())]
    gaps = {f"unread_{what}": str(count) for what, count in walk.unread.items()}
    return Contents("\n\n".join(blocks), gaps=gaps)


class _Walk:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.styles = {style.style_id: style.element for style in document.styles}
        self.unread = Counter[str]()
        links = document.part.rels.values()
        rules = [link.target_part.blob for link in links if link.reltype.endswith("/numbering")]
        self.numbering = Numbering(parse_xml(rules[0])) if rules else None

    def blocks(self, parent: _Element) -> Iterator[str]:
        for element in parent.iterchildren("{*}*"):
            if element.tag == qn("w:p"):
                prefix = self._prefix(element)  # an empty item uses up its number too
                if text := self._inline(element).strip():
                    yield prefix + text
            elif element.tag == qn("w:tbl"):
                yield "\n".join(self._row(row) for row in _nearest(element, "w:tr"))
            elif (name := QName(element).localname) in _UNREAD:
                self.unread[_UNREAD[name]] += 1
            else:
                yield from self.blocks(element)

    def margins(self) -> Iterator[str]:
        for link in self.document.part.rels.values():
            kind = link.reltype.rpartition("/")[2]
            if kind in {"header", "footer", "footnotes", "endnotes", "comments"}:
                root = _cleaned(parse_xml(link.target_part.blob))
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
        if name == "hyperlink" and (link := self.document.part.rels.get(element.get(qn("r:id"), ""))):
            return f"[{self._inline(element)}]({link.target_ref})"
        if name == "txbxContent":
            return "".join(f"\n{block}\n" for block in self.blocks(element))
        if name == "t":
            return element.text or ""
        return "" if name == "pPr" else _MARKS.get(name) or self._inline(element)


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
