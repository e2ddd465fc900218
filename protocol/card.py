"""A card is one Telegram message: a text, or a file with a caption."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from protocol.chat import Person
from protocol.foreign import can_draw, has_control_words, markdown, one_line
from protocol.record import Fixed, Free, Record
from protocol.text import Text, bold, folded, lines
from protocol.tools import Blob
from protocol.wording import UNCUT, Phrase, Words

# Telegram takes 4096 and 1024. The rest is space for the mark on a message that is sent again.
MESSAGE_LENGTH, CAPTION_LENGTH = 4072, 1000
MARKS = 100  # Telegram ignores any more
STAMP = 64  # the longest stamp
_NAME = 24  # characters of a name in it


class File(Record):
    name: Free
    content: bytes = b""
    blob: Blob | None = None  # in place of the content
    zipped: tuple["File", ...] = ()  # likewise
    vital: bool = False  # its card must not go out without it
    as_document: bool = False  # also a picture or a video, which Telegram then leaves as it is
    task: Fixed | None = None  # that holds its blobs, where the post is not that task's own

    @property
    def size(self) -> int:
        return self.blob.size if self.blob else len(self.content) + sum(file.size for file in self.zipped)

    @property
    def is_picture(self) -> bool:
        return self._is_shown((".png", ".jpg", ".jpeg", ".webp"))

    @property
    def is_video(self) -> bool:
        return self._is_shown((".mp4",))

    def _is_shown(self, endings: tuple[str, ...]) -> bool:
        return self.blob is not None and not self.as_document and self.name.lower().endswith(endings)


class Card(Record):
    text: Text
    file: File | None = None
    rings: bool = False
    invitation: Free = ""  # the line that a stamp takes the place of. With none, a stamp goes at the end
    afterwards: dict[Free, Free] = {}  # other lines that then no longer hold, and what each becomes


@dataclass(frozen=True)
class Space:
    """How much of each part a card may show."""

    width: int  # of one line
    items: int  # of one list, beside the conclusions
    file: str | None = None  # the name of the file that goes with it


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


def stamped(card: Card, said: Phrase, words: Words, *, is_caption: bool = False) -> Text:
    """Where the stamp finds no room, the card's end gives way."""
    text, stamp = card.text, bold(said.said(words, _NAME)).clipped(STAMP)
    for old, new in card.afterwards.items():
        text = text.with_line_replaced(old, new)
    length = CAPTION_LENGTH if is_caption else MESSAGE_LENGTH
    if card.invitation and card.invitation in text.plain.split("\n"):
        return text.with_line_replaced(card.invitation, stamp).clipped(length)
    return lines(text.clipped(length - len(stamp) - 1), stamp)


def bundled(files: Sequence[File], zip_name: str) -> File:
    """A single file goes as it is, unless it is empty, which Telegram does not take."""
    if len(files) == 1 and (files[0].size or files[0].zipped):
        return files[0].but(name=files[0].name.rpartition("/")[2])
    return File(name=zip_name, zipped=tuple(each for file in files for each in file.zipped or (file,)))


def fitted(
    draw: Callable[[Space, Text], Text],
    body: str,
    stem: str,
    *,
    rings: bool,
    file: File | None = None,
    spare: int = 0,
) -> Card:
    """One message with the Markdown `body` folded in it, else one file with a shortened card as its caption.

    `draw` gets the space that it has, and the folded body or nothing. The file is `file`, else the body
    alone, since members forward it. Only with neither is it the whole card. `spare` is room for a stamp.
    """
    if _can_fold(body):
        text = draw(Space(UNCUT, UNCUT, file.name if file else None), folded(markdown(body)))
        if len(text) + spare <= (CAPTION_LENGTH if file else MESSAGE_LENGTH) and len(text.marks) <= MARKS:
            return Card(text=text, file=file, rings=rings)
    if not file:
        file = work_file(stem, body) if body.strip() else notes_file(stem, draw(Space(UNCUT, UNCUT), Text()))
    return captioned(draw, file, rings=rings, spare=spare)


def work_file(stem: str, body: str) -> File:
    return File(name=f"{stem}.md", content=f"{body.strip()}\n".encode())


def notes_file(stem: str, notes: Text) -> File:
    addresses = (mark.url for mark in notes.marks if mark.url)
    return File(name=f"{stem}-notes.txt", content="\n".join((notes.plain, *addresses, "")).encode())


def is_folded_in(posted: str, body: str) -> bool:
    return _can_fold(body) and markdown(body).plain in posted


def captioned(draw: Callable[[Space, Text], Text], file: File, *, rings: bool, spare: int = 0) -> Card:
    for width, items in _SHORTER_AND_SHORTER:
        caption = draw(Space(width, items, file.name), Text())
        if len(caption) + spare <= CAPTION_LENGTH:
            break
    return Card(text=caption, file=file, rings=rings)


def _can_fold(body: str) -> bool:
    # A card disarms control words, which could break a program in the body. A file keeps it exact.
    return len(body) <= MESSAGE_LENGTH and can_draw(body) and not has_control_words(body)
