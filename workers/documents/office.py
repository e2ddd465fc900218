"""Today's office files are all ZIP archives, told apart by what they say they hold."""

from io import BytesIO
from zipfile import ZipFile

from workers.documents import archive, limits
from workers.documents.contents import Contents, Unreadable
from workers.documents.package import Package

members = archive.members


def parse(content: bytes) -> Contents:
    file = ZipFile(BytesIO(content))
    if any(part.flag_bits & 1 for part in file.infolist()):
        raise Unreadable("encrypted")
    package = Package(file)
    if not any(part in package for part in ("_rels/.rels", "mimetype")):
        return archive.parse(content)
    # zipfile unpacks no more of a part than its stated size, so a false size gains nothing.
    if sum(part.file_size for part in file.infolist()) > limits.UNPACKED:
        raise Unreadable("unpacks_too_large")
    if main := package.targets("", "officeDocument"):
        return _open_xml(content, package, main[0])
    return _open_document(content, package) if "mimetype" in package else archive.parse(content)


def _open_xml(content: bytes, package: Package, main: str) -> Contents:
    """Each reader loads only for its own kind."""
    match "xlsb" if main.endswith(".bin") else str(package.xml(main).tag).rpartition("}")[2]:
        case "document":
            from workers.documents import word

            return word.parse(package, main)
        case "workbook":
            from workers.documents import xlsx

            return xlsx.parse(content, package, main)
        case "xlsb":
            from workers.documents import workbook

            return workbook.values_only(content, "XLSB")
        case "presentation":
            from workers.documents import converted

            return converted.slides(package, main)
    raise Unreadable("unknown_kind")


def _open_document(content: bytes, package: Package) -> Contents:
    manifest = "META-INF/manifest.xml"
    if manifest in package and b"encryption-data" in package.read(manifest):
        raise Unreadable("encrypted")
    if b"spreadsheet" in package.read("mimetype"):
        from workers.documents import workbook

        return workbook.values_only(content, "ODS")
    from workers.documents import converted

    return converted.open_document(package) if "content.xml" in package else converted.parse(content)
