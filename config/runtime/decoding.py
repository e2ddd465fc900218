"""Bytes as text, however an editor or a spreadsheet saved them. Line endings stay as they are."""

import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from contextlib import suppress
from io import BytesIO
from itertools import islice
from typing import NamedTuple

_WIDE = ["utf-16", "utf-16-le", "utf-16-be", "utf-32"]
# By chardet's name: the codec that Windows saves it with, and what people call it.
_LEGACY = {
    "gb18030": ("gb18030", "GBK"),
    "big5hkscs": ("cp950", "Big5"),
    "cp1252": ("cp1252", "Windows-1252"),
}
_BIG5_EURO = "€".encode("cp950")  # Windows added it, and chardet would rule Big5 out for it
_WORDS = 50_000
_SURE = 20  # bytes outside ASCII; with fewer, a wrong encoding may look as good as the right one


class PlainText(NamedTuple):
    text: str
    encoding: str = ""  # where it is not UTF-8, as Python names it
    guess: str = ""  # what people call that encoding, where it is not certain


def plain_text(content: bytes) -> PlainText | None:
    # Valid UTF-8 is never guessed at, however odd its characters look.
    if plain := _decoded(content, "utf-8"):
        return PlainText(plain.text)

    from chardet import detect

    # Nearly any even number of bytes is valid UTF-16, so it is tried only on a sign of it.
    if content.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) or b"\0" in content:
        wide = detect(content, include_encodings=[*_WIDE, *_LEGACY], compat_names=False)["encoding"]
        if wide in _WIDE:
            return _decoded(content, wide)
    readings = {name: text for name, (codec, _) in _LEGACY.items() if (text := _decoded(content, codec))}
    if len(readings) < 2:
        return next(iter(readings.values()), None)
    clues = _clues(content)
    usual = next(iter(readings))
    best = detect(clues, include_encodings=readings, no_match_encoding=usual, compat_names=False)["encoding"]
    if best not in readings:
        return None
    is_sure = sum(byte > 127 for byte in clues) >= _SURE
    return readings[best] if is_sure else readings[best]._replace(guess=_LEGACY[best][1])


def _decoded(content: bytes, encoding: str) -> PlainText | None:
    with suppress(UnicodeDecodeError):
        if _is_text(text := content.decode(encoding).removeprefix("\ufeff")):
            return PlainText(text, encoding)
    return None


def _clues(content: bytes) -> bytes:
    """The words outside ASCII, once each. In a table, the figures and repeats would drown them."""
    lines = b"".join(islice((line for line in BytesIO(content) if not line.isascii()), 1000))
    words = re.split(rb"[\s,;\0]+", lines, maxsplit=_WORDS)[:_WORDS]
    telling = (word for word in words if not word.isascii() and _BIG5_EURO not in word)
    # The first space keeps a word such as "BMW" from passing for a bitmap's signature.
    return b" " + b" ".join(dict.fromkeys(telling))


def _is_text(text: str) -> bool:
    """Exports pad with a few NULs, and logs hold control characters, but not these."""
    return text.count("\0") * 5 <= len(text) and not any(control in text for control in "\x04\x05\x06")
