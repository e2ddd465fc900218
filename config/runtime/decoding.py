"""Bytes as text, however an editor or a spreadsheet saved them. Line endings stay as they are."""

import re
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

_UNICODE = ("utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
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


def plain_text(content: bytes, western: int = 2) -> PlainText | None:
    """Valid UTF-8 is never guessed at, however odd its characters look.

    A few accents fit many a code page. Windows-1252 is the commonest, so it counts `western` times.
    """
    if (text := _decoded(content, "utf-8")) is not None:
        return PlainText(text)

    from chardet import detect_all

    known = [*_UNICODE, *_CODE_PAGES]
    fits = detect_all(_sample(content), ignore_threshold=True, include_encodings=known, compat_names=False)
    found = max(fits, key=lambda fit: fit["confidence"] * (western if fit["encoding"] == "cp1252" else 1))
    name = found["encoding"] or ""
    if name == "utf-8" and (text := _decoded(content, name, "replace")):  # cut short, or with a stray byte
        return PlainText(text, guess="UTF-8")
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


def _decoded(content: bytes, encoding: str, errors: str = "strict") -> str | None:
    with suppress(UnicodeDecodeError):
        text = content.decode(encoding, errors).removeprefix("\ufeff")
        # Exports pad with a few NULs, and logs hold control characters, but not these.
        if text.count("\0") * 5 <= len(text) and not any(control in text for control in "\x04\x05\x06"):
            return text
    return None
