"""A card is one Telegram message: a text, or a file with a caption."""

from collections.abc import Callable
from dataclasses import dataclass

from protocol.foreign import has_control_words, markdown
from protocol.record import Record
from protocol.text import Text, folded

# Telegram takes 4096 and 1024. The rest is room for the mark on a message that is sent again.
MESSAGE_LENGTH, CAPTION_LENGTH = 4072, 1000
MARKS = 100  # Telegram ignores any more


class File(Record):
    name: str
    content: bytes


class Card(Record):
    text: Text
    file: File | None = None
    rings: bool = False


@dataclass(frozen=True)
class Room:
    """How much of each part a card may show."""

    width: int  # of one line
    items: int  # of one list, beside the conclusions
    file: str | None = None  # the name of the file that holds the rest


_SHORTER_AND_SHORTER = ((240, 3), (160, 2), (160, 1), (160, 0), (100, 0), (60, 0), (30, 0), (10, 0))


def fitted(draw: Callable[[Room, Text], Text], body: str, file_name: str, *, rings: bool) -> Card:
    """One message with the Markdown `body` folded in it, else one file with a shortened card as its caption.

    `draw` gets the room that it has, and the folded body or nothing.
    """
    everything = Room(width=10**9, items=10**9)
    # A card disarms control words, which could break a program in the body. A file keeps it exact.
    if len(body) <= MESSAGE_LENGTH and not has_control_words(body):
        text = draw(everything, folded(markdown(body)))
        if len(text) <= MESSAGE_LENGTH and len(text.marks) <= MARKS:
            return Card(text=text, rings=rings)

    for width, items in _SHORTER_AND_SHORTER:
        caption = draw(Room(width, items, file_name), Text())
        if len(caption) <= CAPTION_LENGTH:
            break
    whole = _with_links(draw(Room(everything.width, everything.items, file_name), Text()))
    content = f"{body.strip()}\n\n---\n\n{whole}\n" if body.strip() else f"{whole}\n"
    return Card(text=caption, file=File(name=file_name, content=content.encode()), rings=rings)


def _with_links(text: Text) -> str:
    return "\n".join((text.plain, *(mark.url for mark in text.marks if mark.url)))
