"""Plain text, in any encoding that is known."""

from config.runtime.decoding import plain_text
from workers.documents.contents import Contents, Unreadable


def parse(content: bytes) -> Contents:
    if (plain := plain_text(content)) is None:
        raise Unreadable("unknown_kind")
    return Contents(plain.text, plain.encoding, gaps={"guessed_encoding": plain.guess} if plain.guess else {})
