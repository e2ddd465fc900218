"""A card is one Telegram message: a text, or a file with a caption."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from protocol.chat import Person
from protocol.foreign import can_draw, has_control_words, markdown, one_line
from protocol.record import Free, Record
from protocol.text import Text, bold, folded, lines
from protocol.tools import Blob, Workspace
from protocol.wording import UNCUT

# Telegram takes 4096 and 1024. The rest is space for the mark on a message that is sent again.
MESSAGE_LENGTH, CAPTION_LENGTH = 4072, 1000
MARKS = 100  # Telegram ignores any more


class File(Record):
    name: Free
    content: bytes = b""
    blob: Blob | None = None  # in place of the content
    zipped: tuple["File", ...] = ()  # likewise
    vital: bool = False  # its card must not go out without it

    @property
    def is_picture(self) -> bool:
        return self.blob is not None and self.name.lower().endswith((".png", ".jpg", ".jpeg", ".webp"))


class Card(Record):
    text: Text
    file: File | None = None
    rings: bool = False


@dataclass(frozen=True)
class Space:
    """How much of each part a card may show."""

    width: int  # of one line
    items: int  # of one list, beside the conclusions
    file: str | None = None  # the name of the file that holds the rest


_CARD = re.compile(r"\s*\[([^\]\n]+)\] (?:(?:ACK|DONE) · )?(T[0-9]+)\b")
_SHORTER_AND_SHORTER = ((240, 3), (160, 2), (160, 1), (160, 0), (100, 0), (60, 0), (30, 0), (10, 0))


def head(label: str, task: str) -> Text:
    """How a post about a task starts. A reply finds its task by this where the message's id is unknown."""
    return bold(f"[{label}]") + f" {task} · "


def mention(person: Person, width: int = 40) -> Text:
    name = Text(one_line(person.name, width))
    return name if person.is_anonymous else name.marked("text_link", f"tg://user?id={person.id}")


def task_on_card(text: str) -> tuple[str, str] | None:
    """The label and task id on a card's first line."""
    card = _CARD.match(text)
    return (card[1], card[2]) if card else None


def quoting(heading: Text, words: str, file_name: str) -> Card:
    """Somebody's words, whole and exact: below the heading, or else in a file."""
    text = lines(heading, folded(Text(words)))
    if len(text) <= MESSAGE_LENGTH and not has_control_words(words):
        return Card(text=text)
    return Card(text=lines(heading, one_line(words, 300)), file=File(name=file_name, content=words.encode()))


def fitted(
    draw: Callable[[Space, Text], Text],
    body: str,
    file_name: str,
    *,
    rings: bool,
    files: Workspace | None = None,
) -> Card:
    """One message with the Markdown `body` folded in it, else one file with a shortened card as its caption.

    `draw` gets the space that it has, and the folded body or nothing. A single one of `files` is sent as it
    is where the whole card fits its caption. Otherwise they go in a zip, with the card.
    """
    made = [File(name=path, blob=blob) for path, blob in (files or {}).items()]
    # Telegram takes no empty file, so that goes in a zip too.
    is_one = len(made) <= 1 and all(file.blob and file.blob.size for file in made)
    # A card disarms control words, which could break a program in the body. A file keeps it exact.
    if is_one and len(body) <= MESSAGE_LENGTH and can_draw(body) and not has_control_words(body):
        file = made[0].but(name=made[0].name.rpartition("/")[2]) if made else None
        text = draw(Space(UNCUT, UNCUT, file.name if file else None), folded(markdown(body)))
        if len(text) <= (CAPTION_LENGTH if file else MESSAGE_LENGTH) and len(text.marks) <= MARKS:
            return Card(text=text, file=file, rings=rings)

    name = f"{file_name.rpartition('.')[0]}.zip" if made else file_name
    whole = _with_links(draw(Space(UNCUT, UNCUT, name), Text()))
    content = f"{body.strip()}\n\n---\n\n{whole}\n" if body.strip() else f"{whole}\n"
    file = File(name=file_name, content=content.encode())
    return captioned(draw, File(name=name, zipped=(file, *made)) if made else file, rings=rings)


def captioned(draw: Callable[[Space, Text], Text], file: File, *, rings: bool) -> Card:
    for width, items in _SHORTER_AND_SHORTER:
        caption = draw(Space(width, items, file.name), Text())
        if len(caption) <= CAPTION_LENGTH:
            break
    return Card(text=caption, file=file, rings=rings)


def _with_links(text: Text) -> str:
    return "\n".join((text.plain, *(mark.url for mark in text.marks if mark.url)))
