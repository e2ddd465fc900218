"""Plain text comes back as it was written, line endings included: a model will quote and edit it."""

from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from contextlib import suppress

from workers.documents.contents import Contents

_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_LEGACY = {"gb18030": "GBK", "cp950": "Big5", "cp1252": "Windows-1252"}
_SURE = 40  # bytes outside ASCII; with fewer, a wrong encoding often looks as good as the right one


def plain_text(content: bytes) -> Contents | None:
    # Valid UTF-8 is never guessed at, however odd its characters look.
    with suppress(UnicodeDecodeError):
        if _is_text(text := content.decode("utf-8-sig")):
            return Contents(text)

    from charset_normalizer import from_bytes

    # Nearly any even number of bytes is valid UTF-16, so it is tried only on a sign of it.
    wide = content.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) or b"\0" in content
    # The default threshold turns down a table of figures under a Chinese header.
    matches = from_bytes(content, cp_isolation=[*(_WIDE if wide else ()), *_LEGACY], threshold=1)
    best = matches.best()
    if best is None or not _is_text(text := str(best).removeprefix("\ufeff")):
        return None
    clues = len(content.translate(None, bytes(range(128))))
    if best.encoding in _LEGACY and len(matches) > 1 and clues < _SURE:
        guess = _LEGACY[best.encoding]
        return Contents(
            text, note=f"the encoding was guessed as {guess}; if it looks wrong, save it as UTF-8"
        )
    return Contents(text)


def _is_text(text: str) -> bool:
    """Exports pad with a few NULs, and logs hold control characters, but not these."""
    return text.count("\0") * 5 <= len(text) and not any(control in text for control in "\x04\x05\x06")
