"""XLSX and DOCX are both ZIP archives, told apart by what they say they hold."""

from io import BytesIO
from zipfile import ZipFile

from workers.documents import limits
from workers.documents.contents import Contents, Unreadable

_MANIFEST = "[Content_Types].xml"


def parse(content: bytes) -> Contents:
    archive = ZipFile(BytesIO(content))
    if any(part.flag_bits & 1 for part in archive.infolist()):
        raise Unreadable("encrypted")
    # zipfile unpacks no more of a part than its stated size, so a false size gains nothing.
    if sum(part.file_size for part in archive.infolist()) > limits.UNPACKED:
        raise Unreadable("unpacks_too_large")
    manifest = archive.read(_MANIFEST) if _MANIFEST in archive.namelist() else b""
    if b"wordprocessingml.document.main" in manifest:
        from workers.documents import word

        return word.parse(content)
    if b"spreadsheetml.worksheet" in manifest:
        from workers.documents import workbook

        return workbook.parse(content, archive)
    raise Unreadable("unknown_kind")
