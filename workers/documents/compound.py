"""Microsoft's old container: an XLS, a DOC or a PPT, or any newer file that has a password."""

from workers.documents.contents import Contents, Unreadable


def parse(content: bytes) -> Contents:
    from anydoc import format_from_bytes

    if "EncryptedPackage".encode("utf-16-le") in content:
        raise Unreadable("encrypted")
    if format_from_bytes(content) == "xlsx":  # its name for every workbook of Excel's
        from workers.documents import xls

        return xls.parse(content)
    from workers.documents import converted

    return converted.parse(content)
