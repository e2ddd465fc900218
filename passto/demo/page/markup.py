"""A message's text and spans as a tree, which a template draws. No HTML is made here."""

import re
from dataclasses import dataclass

from passto.rehearsal.telegram import File, Message
from passto.rehearsal.telegram.entities import positions

_BLOCKS = ("pre", "blockquote", "expandable_blockquote")
_PICTURES = {
    "image/png": rb"\x89PNG\r\n\x1a\n",
    "image/jpeg": rb"\xff\xd8\xff",
    "image/gif": rb"GIF8[79]a",
    "image/webp": rb"RIFF....WEBP",
}


@dataclass(frozen=True)
class Span:
    kind: str
    text: str
    parts: tuple["Span | str", ...]
    url: str | None  # only ever a web address

    @property
    def is_diff(self) -> bool:
        """A person is asked to approve it, so it is coloured and never folded."""
        signs = {line[:1] for line in self.text.split("\n")}
        return self.kind in _BLOCKS and {"+", "-"} <= signs <= {"+", "-", " ", "@", ""}


_Mark = tuple[int, int, dict[str, str]]


def parts_of(message: Message) -> tuple[Span | str, ...]:
    text, index = message.text, positions(message.text)
    marks = [
        (index[mark["offset"]], index[mark["offset"] + mark["length"]], mark) for mark in message.entities
    ]
    marks.sort(key=lambda mark: (mark[0], -mark[1], mark[2]["type"] not in _BLOCKS))
    return _parts(text, 0, len(text), marks)


def picture_type(file: File) -> str | None:
    """By its content, as its name may lie. SVG is no picture here, since it can hold a script."""
    return next((kind for kind, start in _PICTURES.items() if re.match(start, file.content, re.DOTALL)), None)


def _parts(text: str, start: int, end: int, marks: list[_Mark]) -> tuple[Span | str, ...]:
    """A span that runs past the one in which it starts is cut there."""
    parts: list[Span | str] = []
    while marks and marks[0][0] < end:
        left, right, mark = marks.pop(0)
        left, right, url = max(left, start), min(right, end), mark.get("url", "")
        inner = _parts(text, left, right, marks)
        link = url if url.lower().startswith(("http://", "https://")) else None
        parts += text[start:left], Span(mark["type"], text[left:right], inner, link)
        # A block breaks the line by itself.
        start = right + (mark["type"] in _BLOCKS and text.startswith("\n", right, end))
    return tuple(filter(None, (*parts, text[start:end])))
