"""Fetches a request's attachments from Telegram, reads them, and puts them in the task's workspace."""

import asyncio
import re
import unicodedata
from collections.abc import Callable, Collection
from functools import partial
from itertools import count
from typing import IO

import structlog

from config.runtime.secrets import scrub
from config.runtime.settings import Config
from protocol.attachments import Attachment, Document, Received, Unreadable
from protocol.orders import Download
from protocol.pieces import decoded, rewritten, size_of
from protocol.tools import Blob
from store.errors import StorageFull
from store.files import TaskFiles
from store.store import Store
from store.talk import AlbumPart
from workers import documents
from workers.sender import NotSent, NotServed, Rejected, Sender, Unsure
from workers.spooling import spooled
from workers.tools.paths import LARGEST_WORKSPACE, MOST_FILES

log = structlog.get_logger()

_ALBUM_PAUSE = 1.0  # Telegram sends an album's parts one by one, and does not say how many there are
_TRIES = 3


class Receiver:
    def __init__(self, sender: Sender, store: Store) -> None:
        self._sender, self._store = sender, store

    async def receive(self, config: Config, work: Download, files: TaskFiles) -> Received:
        parts = await self._album(work.attachments[0].account, work.album) if work.album else []
        attachments = {
            each.file_id: each for each in (*(part.attachment for part in parts), *work.attachments)
        }
        taken, held, found = set(work.taken), work.held, list[Document | Unreadable]()
        for attachment in attachments.values():  # one by one, so that an album costs what a file does
            name = free_name(attachment.name, taken)
            left = LARGEST_WORKSPACE - held if len(taken) < MOST_FILES else -1
            found.append(file := await self._take(config, name, attachment, work.short, left, files))
            taken.add(name)
            held += file.blob.size if isinstance(file, Document) else 0
        return Received(
            documents=tuple(each for each in found if isinstance(each, Document)),
            unreadable=tuple(each for each in found if isinstance(each, Unreadable)),
            captions=tuple(
                part.caption for part in parts if part.caption and part.attachment not in work.attachments
            ),
        )

    async def _album(self, account: str, album: str) -> list[AlbumPart]:
        known: list[AlbumPart] = []
        while (parts := await asyncio.to_thread(self._store.talk.album, account, album)) != known:
            known = parts
            await asyncio.sleep(_ALBUM_PAUSE)
        return known

    async def _take(
        self, config: Config, name: str, attachment: Attachment, short: int, left: int, files: TaskFiles
    ) -> Document | Unreadable:
        """`left` is how many bytes the workspace can still take."""
        if attachment.is_recording:
            return Unreadable(name=name, reason="recording")
        try:
            check_size(attachment.size or 0, left)
            await asyncio.to_thread(files.check_fits, attachment.size or 0)
            with spooled() as raw:
                await download(self._sender, attachment, raw)
                return await taken_in(config, name, raw, short, left, files.put)
        except documents.Unreadable as trouble:
            log.info("attachment.refused", reason=trouble.reason, detail=trouble.detail)
            return Unreadable(name=name, reason=trouble.reason)
        except StorageFull:
            return Unreadable(name=name, reason="storage_full")


async def taken_in(
    config: Config, name: str, raw: IO[bytes], short: int, left: int, put: Callable[[IO[bytes]], Blob]
) -> Document:
    """Reads a file, and stores it without the team's secrets. Raises Unreadable, or StorageFull."""
    with spooled() as file:
        await asyncio.to_thread(_copy_without_secrets, config, raw, file)
        check_size(size_of(file), left)
        survey = await documents.survey(name, file, short)
        blob = await asyncio.to_thread(put, file)
    return Document(
        name=name,
        blob=blob,
        length=survey.length,
        text=survey.text if survey.length <= short and not survey.image_type else None,
        image_type=survey.image_type,
        encoding=survey.encoding,
        gaps=survey.gaps,
    )


async def download(sender: Sender, attachment: Attachment, target: IO[bytes]) -> None:
    for tries in range(1, _TRIES + 1):
        try:
            return await sender.download(attachment.file_id, target, documents.LARGEST)
        except NotServed as refusal:
            raise documents.Unreadable("not_served", str(refusal)) from None
        except Rejected as refusal:
            reason = "too_large" if "too big" in str(refusal) else "download_failed"
            raise documents.Unreadable(reason, str(refusal)) from None
        except (NotSent, Unsure):
            await asyncio.sleep(0.5 * tries)
    raise documents.Unreadable("download_failed")


def check_size(size: int, left: int) -> None:
    if size > documents.LARGEST:
        raise documents.Unreadable("too_large")
    if size > left:
        raise documents.Unreadable("workspace_full")


def _copy_without_secrets(config: Config, source: IO[bytes], target: IO[bytes]) -> None:
    """Someone may send the team's own .env. Latin-1 leaves every other byte as it is."""
    texts = rewritten(decoded(source, "latin-1"), partial(scrub, config))
    target.writelines(text.encode("latin-1") for text in texts)


def free_name(name: str, taken: Collection[str]) -> str:
    """A plain name at the top of the workspace, whatever the sender called the file."""
    name = unicodedata.normalize("NFC", re.split(r"[/\\]", name)[-1])
    name = re.sub(r"[^\w .,()（）【】、+&#@=-]", "_", name).strip(" .-")[-80:] or "file"
    stem, dot, ending = name.rpartition(".") if "." in name else (name, "", "")
    names = (name if n == 1 else f"{stem}-{n}{dot}{ending}" for n in count(1))
    return next(candidate for candidate in names if candidate not in taken)
