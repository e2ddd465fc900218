"""The kinds that anydoc turns into Markdown: PPTX, ODT, ODP, DOC, PPT, RTF and EPUB.

Where it would drop or misread something that matters, it gets a copy in which that is plain text.
"""

import re

import anydoc
from lxml import etree

from workers.documents.contents import RAISED, Contents, Unreadable
from workers.documents.package import Package, qn

_REFUSALS = {
    anydoc.EncryptedError: "encrypted",
    anydoc.ResourceLimitError: "unpacks_too_large",
    anydoc.UnsupportedError: "unknown_kind",
}
# It takes tracked deletions for live text, so their mark is changed into that of a stroke.
_DELETIONS = {
    "rtf": (rb"\\deleted(?![a-z])", rb"\\strike"),
    # sprmCFRMarkDel, known by the sprmCIbstRMarkDel after it, becomes sprmCFStrike.
    "doc": (rb"(?s)\x00\x08[\x01\x81](?=.{0,40}?\x63\x48)", b"\x37\x08\x01"),
}
_LABEL = """<sp xmlns="{p}" xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main">
<nvSpPr><cNvPr id="0" name=""/><cNvSpPr/><nvPr><ph type="title"/></nvPr></nvSpPr><spPr/>
<txBody><a:p><a:r><a:t>{label}</a:t></a:r></a:p></txBody></sp>"""


def parse(content: bytes) -> Contents:
    if (kind := anydoc.format_from_bytes(content)) is None:
        raise Unreadable("unknown_kind")
    if kind in _DELETIONS:
        content = re.sub(*_DELETIONS[kind], content)
    text = _markdown(content, kind)
    gaps = {"main_text_only": kind.upper()}
    if pictures := len(anydoc.to_document(content, kind).assets):
        gaps["unread_pictures"] = str(pictures)
    return Contents(text, gaps=gaps)


def open_document(package: Package) -> Contents:
    root = package.xml("content.xml")
    for comment in root.findall(".//{*}annotation"):
        words = " ".join("".join(line.itertext()) for line in comment.iter("{*}p"))
        comment.tail = f" [Comment: {words}] {comment.tail or ''}"
    etree.strip_elements(root, "{*}annotation", with_tail=False)
    return parse(package.saved({"content.xml": root}))


def slides(package: Package, main: str) -> Contents:
    """People ask about "slide 3", so each gets its number."""
    links, changed = package.links(main), {}
    for number, entry in enumerate(package.xml(main).iterfind("{*}sldIdLst/{*}sldId"), 1):
        part = links[entry.get(qn("r:id"), "")].target
        changed[part] = slide = package.xml(part)
        label = f"Slide {number}{' (hidden)' if slide.get('show') in {'0', 'false'} else ''}"
        for shapes in slide.iterfind("{*}cSld/{*}spTree"):
            shapes.insert(0, etree.fromstring(_LABEL.format(p=etree.QName(slide).namespace, label=label)))
        for style in slide.iter("{*}rPr"):
            if re.match("[1-9]", style.get("baseline", "")) and (text := style.getnext()) is not None:
                text.text = (text.text or "").translate(RAISED)
    gaps = package.unread(r"ppt/(slides|comments)/.*\.xml", "pictures", "embedded_files", "comments")
    return Contents(_markdown(package.saved(changed), "pptx"), gaps=gaps)


def _markdown(content: bytes, kind: anydoc.Format) -> str:
    try:
        return anydoc.to_markdown_bytes(content, kind, ocr="reject")  # or it could send the file away
    except anydoc.ConvertError as error:
        raise Unreadable(_REFUSALS.get(type(error), "not_understood"), type(error).__name__) from None
