"""The files in a ZIP or a tar. Their names are only data here: nothing is written to a disk."""

import stat
import tarfile
from collections.abc import Iterator
from io import BytesIO
from pathlib import PurePosixPath
from zipfile import ZipFile, ZipInfo

from config.runtime.decoding import plain_text
from workers.documents import limits
from workers.documents.contents import Contents, Unreadable

Member = tuple[str, bytes | None]  # a link or a device has no content

_UTF_8 = 0x800  # the flag of a ZIP's name


class _TooMuch(Exception):
    pass


def parse(content: bytes) -> Contents:
    try:
        found = [(name, None if member is None else len(member)) for name, member in members(content)]
    except _TooMuch:
        return Contents(gaps={"not_unpacked": ""}, is_archive=True)
    listing = "".join(f"{name} ({'a link' if size is None else f'{size} bytes'})\n" for name, size in found)
    return Contents(listing, members=found, is_archive=True)


def members(content: bytes) -> Iterator[Member]:
    count = total = 0
    for name, member in _zipped(content) if content.startswith(b"PK") else _tarred(content):
        path = PurePosixPath(name)
        if "__MACOSX" in path.parts or path.name == ".DS_Store" or path.name.startswith("._"):
            continue  # what macOS adds
        count, size = count + 1, len(member or b"")
        if count > limits.MEMBERS or size > limits.LARGEST or (total := total + size) > limits.UNPACKED:
            raise _TooMuch
        yield name, member


def _zipped(content: bytes) -> Iterator[Member]:
    archive = ZipFile(BytesIO(content))
    # Windows writes names in its code page and macOS in UTF-8, and neither says so.
    unmarked = [entry for entry in archive.infolist() if not entry.flag_bits & _UTF_8]
    names = plain_text(b"\n".join(map(_raw_name, unmarked)))
    encoding = (names.encoding or "utf-8") if names else "cp437"
    for entry in archive.infolist():
        name = entry.filename if entry.flag_bits & _UTF_8 else _raw_name(entry).decode(encoding, "replace")
        if (name := name.replace("\\", "/")).endswith("/"):
            continue
        if stat.S_ISLNK(entry.external_attr >> 16):
            yield name, None
        else:
            with archive.open(entry) as member:
                yield name, member.read(limits.LARGEST + 1)


def _raw_name(entry: ZipInfo) -> bytes:
    return entry.orig_filename.encode("cp437")


def _tarred(content: bytes) -> Iterator[Member]:
    try:
        archive = tarfile.open(fileobj=BytesIO(content), errors="replace")  # noqa: SIM115
    except tarfile.ReadError:  # one compressed file
        raise Unreadable("unknown_kind") from None
    try:
        for entry in archive:
            if not entry.isdir():
                member = archive.extractfile(entry) if entry.isfile() else None
                yield entry.name, member.read(limits.LARGEST + 1) if member else None
    except tarfile.ReadError:
        raise Unreadable("damaged") from None
