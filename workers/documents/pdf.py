"""A PDF's text page by page, or one page as a picture."""

import ctypes
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial

from pypdfium2 import PdfDocument, PdfiumError, PdfPage, PdfTextPage, raw  # type: ignore[import-untyped]

from workers.documents import limits
from workers.documents.contents import Contents, Unreadable, gaps_at
from workers.documents.layout import laid_out

_NO_COMMENTS = {raw.FPDF_ANNOT_POPUP, raw.FPDF_ANNOT_LINK}  # their words repeat a comment's, or the page's
_STAMP = 100  # characters that a scanner may print on a page, such as its own name


def parse(content: bytes) -> Contents:
    document = _opened(content)
    pages, scans, pictured = [], [], []
    for number, page in enumerate(document, 1):
        with closing(page):
            printed = page.get_textpage()
            body = laid_out(printed)
            if text := "\n".join(filter(None, (body, *_annotations(page, printed)))):
                pages.append(f"## Page {number}\n{text}\n")
            if _is_scan(page, body):
                scans.append(number)
            elif any(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])):
                pictured.append(str(number))
    attached = [document.get_attachment(index).get_name() for index in range(document.count_attachments())]
    gaps = gaps_at(
        pages_shown_as_pictures=list(map(str, scans[: limits.SCANS])),
        pages_with_no_text=list(map(str, scans[limits.SCANS :])),
        pages_with_unread_pictures=pictured,
        unread_embedded_files=attached,
    )
    return Contents("\n".join(pages), gaps=gaps, scans=scans[: limits.SCANS])


def draw(content: bytes, number: int) -> Contents:
    from workers.documents import picture

    document = _opened(content)
    if not 0 < number <= len(document):
        raise Unreadable("no_such_page", str(len(document)))
    page = document[number - 1]
    return picture.shown(page.render(scale=picture.SIDE / max(page.get_size())).to_pil())


def _opened(content: bytes) -> PdfDocument:
    try:
        document = PdfDocument(content)
    except PdfiumError as error:
        locked = error.err_code in {raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY}
        raise Unreadable("encrypted" if locked else "damaged") from None
    document.init_forms()
    return document


def _is_scan(page: PdfPage, text: str) -> bool:
    if not text:
        return any(page.get_objects())
    corners = (picture.get_bounds() for picture in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    covered: float = sum((right - left) * (top - bottom) for left, bottom, right, top in corners)
    area: float = page.get_width() * page.get_height()
    return len("".join(text.split())) < _STAMP and covered > area / 2


def _annotations(page: PdfPage, printed: PdfTextPage) -> Iterator[str]:
    """Filled-in fields, strokes and comments, which are no part of the page's own text."""
    fields = set[str]()
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        kind = raw.FPDFAnnot_GetSubtype(annotation)
        if kind == raw.FPDF_ANNOT_STRIKEOUT:
            yield f"[Struck out]: {' '.join(_marked(annotation, printed))}"
        if kind == raw.FPDF_ANNOT_WIDGET and (field := _field(annotation, page.formenv)):
            if field not in fields:  # each button of a group has the group's value
                yield field
            fields.add(field)
        elif kind not in _NO_COMMENTS and (comment := _entry(annotation, b"Contents")):
            yield f"[Comment]: {comment}"
        raw.FPDFPage_CloseAnnot(annotation)


def _field(widget: object, form: object) -> str:
    """The form knows what a widget inherits. A page that was taken out of its form has only the widget."""
    name, value = (
        _string(partial(inherited, form, widget)) or _entry(widget, own)
        for inherited, own in (
            (raw.FPDFAnnot_GetFormFieldName, b"T"),
            (raw.FPDFAnnot_GetFormFieldValue, b"V"),
        )
    )
    return value and f"[Field {name}]: {value}"


def _marked(annotation: object, printed: PdfTextPage) -> Iterator[str]:
    box = raw.FS_QUADPOINTSF()
    for index in range(raw.FPDFAnnot_CountAttachmentPoints(annotation)):
        raw.FPDFAnnot_GetAttachmentPoints(annotation, index, box)
        across, up = (box.x1, box.x2, box.x3, box.x4), (box.y1, box.y2, box.y3, box.y4)
        yield printed.get_text_bounded(min(across), min(up), max(across), max(up)).strip()


def _entry(annotation: object, key: bytes) -> str:
    return _string(partial(raw.FPDFAnnot_GetStringValue, annotation, key))


def _string(fill: Callable[[object, int], int]) -> str:
    size = fill(None, 0)
    buffer = ctypes.create_string_buffer(size)
    fill(ctypes.cast(buffer, ctypes.POINTER(raw.FPDF_WCHAR)), size)
    return buffer.raw[:-2].decode("utf-16-le", "replace")
