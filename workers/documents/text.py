"""Plain text comes back as it was written, line endings included: a model will quote and edit it."""

import re
from contextlib import suppress

_ENCODINGS = ["utf_16", "utf_16_le", "utf_16_be", "utf_32", "gb18030", "cp950", "cp1252"]
_BINARY = re.compile(r"[\x00\x04-\x06]")  # other control characters turn up in logs and as separators


def text_of(content: bytes) -> str | None:
    """None where the bytes are no text."""
    # Valid UTF-8 is never guessed at, however odd its characters look.
    with suppress(UnicodeDecodeError):
        if not _BINARY.search(text := content.decode("utf-8-sig")):
            return text

    from charset_normalizer import from_bytes

    match = from_bytes(content, cp_isolation=_ENCODINGS, preemptive_behaviour=False).best()
    return None if match is None or _BINARY.search(str(match)) else str(match).removeprefix("\ufeff")
