"""Files that members send."""

from typing import Literal

from protocol.record import Fixed, Free, Record
from protocol.tools import Blob, Workspace

SHORT = 8000  # characters of a file that goes into the prompt whole


class Attachment(Record):
    """Still at Telegram, where only the account that heard it can fetch it."""

    account: Fixed
    file_id: Fixed
    name: Free
    size: int | None = None
    seconds: int | None = None  # of a recording, as its sender's app states them, or 0

    @property
    def is_recording(self) -> bool:
        return self.seconds is not None


class Document(Record):
    """An attachment that was fetched, or a file out of one."""

    name: Free  # its path in the workspace
    blob: Blob
    length: int = 0  # characters of its text
    text: Free | None = None  # where it is short
    outline: Free = ""  # how a longer one starts
    image_type: Fixed | None = None  # the media type, where it is a picture
    scans: tuple[int, ...] = ()  # pages that are shown as pictures
    unopened: bool = False  # one of an archive's many files, of which a prompt gives only the name
    encoding: Fixed = ""  # where it is plain text, and not UTF-8
    gaps: dict[Fixed, Free] = {}  # what of it was not read, by its key under `gap` in the locale files


class Unreadable(Record):
    name: Free
    reason: Fixed  # has its words under `unreadable` in the locale files


class Received(Record):
    kind: Literal["received"] = "received"
    documents: tuple[Document, ...] = ()
    unreadable: tuple[Unreadable, ...] = ()
    captions: tuple[Free, ...] = ()  # of an album's other parts

    def __add__(self, other: "Received") -> "Received":
        return Received(
            documents=self.documents + other.documents,
            unreadable=self.unreadable + other.unreadable,
            captions=self.captions + other.captions,
        )

    @property
    def workspace(self) -> Workspace:
        return {document.name: document.blob for document in self.documents}

    @property
    def opened(self) -> tuple[Document, ...]:
        return tuple(document for document in self.documents if not document.unopened)
