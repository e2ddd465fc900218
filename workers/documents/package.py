"""The XML parts of an office file, and the links between them."""

import posixpath
import re
from collections.abc import Iterator
from io import BytesIO
from typing import NamedTuple
from urllib.parse import unquote
from zipfile import ZipFile

from lxml import etree

_SPACES = {
    "w": "http://schemas.openxmlformats.org/wordprocessingml/2006/main",
    "r": "http://schemas.openxmlformats.org/officeDocument/2006/relationships",
}
# "Strict Open XML" has other names for the same things.
_STRICT = re.compile(rb'(?<=")http://purl\.oclc\.org/ooxml/(\w+)/(?=main"|relationships")')
_PARSER = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True, huge_tree=True)
_DRAWN = {
    "pictures": rb"<(\w+:)?pic[ >]",
    "charts": rb"<(\w+:)?chart ",
    "diagrams": rb"<(\w+:)?relIds ",
    "text_boxes": rb"<(\w+:)?txBody>",
    "embedded_files": rb"<(\w+:)?oleObj ",
    "controls": rb"<(\w+:)?(formControlPr|ocx) ",
    "comments": rb"<(\w+:)?cm ",
}


class Link(NamedTuple):
    kind: str
    target: str  # a part's name, or an address


class Package:
    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        # Some programs write backslashes, or another letter case than their links have.
        self._names = {name.replace("\\", "/").lower(): name for name in archive.namelist()}

    def __contains__(self, part: str) -> bool:
        return part.lower() in self._names

    def read(self, part: str) -> bytes:
        return self._archive.read(self._names[part.lower()])

    def xml(self, part: str) -> etree._Element:
        content = _STRICT.sub(rb"http://schemas.openxmlformats.org/\1/2006/", self.read(part))
        return etree.fromstring(content, _PARSER)

    def links(self, part: str = "") -> dict[str, Link]:
        """By their ids. Without a part, the package's own."""
        folder, name = posixpath.split(part)
        index, links = posixpath.join(folder, "_rels", f"{name}.rels"), {}
        for link in self.xml(index) if index in self else ():
            target = link.get("Target", "")
            if link.get("TargetMode") != "External":
                target = posixpath.normpath(posixpath.join("/", folder, unquote(target))).lstrip("/")
            links[link.get("Id", "")] = Link(link.get("Type", "").rpartition("/")[2], target)
        return links

    def related(self, part: str, kind: str) -> Iterator[etree._Element]:
        return map(self.xml, self.targets(part, kind))

    def targets(self, part: str, kind: str) -> list[str]:
        return [
            link.target for link in self.links(part).values() if link.kind == kind and link.target in self
        ]

    def unread(self, parts: str, *things: str) -> dict[str, str]:
        """As gaps: how many of each thing there are, in the parts that match the pattern."""
        xml = b"".join(self.read(name) for name in self._names if re.fullmatch(parts, name))
        counts = {thing: len(re.findall(_DRAWN[thing], xml)) for thing in things}
        return {f"unread_{thing}": str(count) for thing, count in counts.items() if count}

    def saved(self, changed: dict[str, etree._Element]) -> bytes:
        file, written = BytesIO(), {part.lower(): etree.tostring(root) for part, root in changed.items()}
        with ZipFile(file, "w") as copy:
            for part, name in self._names.items():
                copy.writestr(name, written.get(part) or self.read(part))
        return file.getvalue()


def qn(name: str) -> str:
    """As lxml spells `w:p`."""
    prefix, _, local = name.partition(":")
    return f"{{{_SPACES[prefix]}}}{local}"


def is_on(switch: etree._Element | None) -> bool:
    """An element such as <strike/> is on by being there, unless its value says otherwise."""
    return switch is not None and not {"0", "false", "off"} & set(switch.values())
