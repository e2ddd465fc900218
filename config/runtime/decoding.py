"""Bytes as text, however an editor or a spreadsheet saved them. Line endings stay as they are."""

import re
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

_WIDE = ("utf-16", "utf-16-le", "utf-16-be", "utf-32")
# By chardet's name: the codec that Windows saves it with, and what people call it.
_CODE_PAGES = {
    "gb18030": ("gb18030", "GBK"),
    "big5hkscs": ("cp950", "Big5"),
    "cp932": ("cp932", "Shift JIS"),
    "cp949": ("cp949", "EUC-KR"),
    **{f"cp{page}": (f"cp{page}", f"Windows-{page}") for page in (874, *range(1250, 1257))},
}
_WORD = re.compile(rb"[A-Za-z]{0,20}+[\x80-\xff][\x40-\xff]*")
_BIG5_EURO = "€".encode("cp950")  # Windows added it, and chardet would rule Big5 out for it
_SURE = 0.15  # chardet's confidence; a line of Chinese or Russian reaches it


class PlainText(NamedTuple):
    text: str
    encoding: str = ""  # where it is not UTF-8, as Python names it
    guess: str = ""  # what people call that encoding, where it is not certain


def plain_text(content: bytes) -> PlainText | None:
    """Valid UTF-8 is never guessed at, however odd its characters look."""
    if (text := _decoded(content, "utf-8")) is not None:
        return PlainText(text)

    from chardet import detect

    found = detect(_sample(content), include_encodings=[*_WIDE, *_CODE_PAGES], compat_names=False)
    name = found["encoding"] or ""
    codec, known_as = _CODE_PAGES.get(name, (name, name.upper()))
    if not codec or (text := _decoded(content, codec)) is None:
        return None
    return PlainText(text, codec, known_as if found["confidence"] < _SURE else "")


def _sample(content: bytes) -> bytes:
    """The words outside ASCII, which a config's keys or a table's figures would drown. UTF-16 stays whole."""
    if b"\0" in content:
        return content
    words = (word[0] for word in islice(_WORD.finditer(content), 5000))
    return b" ".join(dict.fromkeys(word for word in words if _BIG5_EURO not in word))


def _decoded(content: bytes, encoding: str) -> str | None:
    with suppress(UnicodeDecodeError):
        text = content.decode(encoding).removeprefix("\ufeff")
        # Exports pad with a few NULs, and logs hold control characters, but not these.
        if text.count("\0") * 5 <= len(text) and not any(control in text for control in "\x04\x05\x06"):
            return text
    return None
