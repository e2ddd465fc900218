"""A PDF's text, page by page."""

import ctypes
from collections.abc import Iterator
from contextlib import closing

from pypdfium2 import PdfDocument, PdfiumError, PdfPage, raw  # type: ignore[import-untyped]

from workers.documents.contents import Contents, Unreadable, gaps_at

_NO_COMMENTS = {raw.FPDF_ANNOT_POPUP, raw.FPDF_ANNOT_LINK}  # their words repeat a comment's, or the page's


def parse(content: bytes) -> Contents:
    document = _opened(content)
    pages, textless, pictured = [], [], []
    for number, page in enumerate(document, 1):
        with closing(page):
            if text := _text(page):
                pages.append(f"## Page {number}\n{text}\n")
                if any(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])):
                    pictured.append(str(number))
            elif any(page.get_objects()):
                textless.append(str(number))
    if textless and not pages:
        raise Unreadable("scanned")
    attached = [document.get_attachment(index).get_name() for index in range(document.count_attachments())]
    gaps = gaps_at(
        pages_with_no_text=textless, pages_with_unread_pictures=pictured, unread_embedded_files=attached
    )
    return Contents("\n".join(pages), gaps=gaps)


def _opened(content: bytes) -> PdfDocument:
    try:
        return PdfDocument(content)
    except PdfiumError as error:
        locked = error.err_code in {raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY}
        raise Unreadable("encrypted" if locked else "damaged") from None


def _text(page: PdfPage) -> str:
    # PDFium marks a hyphen at the end of a line with U+FFFE.
    printed = page.get_textpage().get_text_range().replace("\r\n", "\n").replace("\ufffe", "-\n")
    return "\n".join([printed, *_annotations(page)]).strip()


def _annotations(page: PdfPage) -> Iterator[str]:
    """Filled-in fields and comments, which are no part of the page's own text."""
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        kind = raw.FPDFAnnot_GetSubtype(annotation)
        if kind == raw.FPDF_ANNOT_WIDGET and (value := _entry(annotation, b"V")):
            yield f"[Field {_entry(annotation, b'T')}]: {value}"
        elif kind not in _NO_COMMENTS and (comment := _entry(annotation, b"Contents")):
            yield f"[Comment]: {comment}"
        raw.FPDFPage_CloseAnnot(annotation)


def _entry(annotation: object, key: bytes) -> str:
    size = raw.FPDFAnnot_GetStringValue(annotation, key, None, 0)
    buffer = ctypes.create_string_buffer(size)
    raw.FPDFAnnot_GetStringValue(annotation, key, ctypes.cast(buffer, ctypes.POINTER(raw.FPDF_WCHAR)), size)
    return buffer.raw[:-2].decode("utf-16-le", "replace")
