"""Fetches a request's attachments from Telegram, reads them, and puts them in the task's workspace."""

import asyncio
import re
import unicodedata
from collections.abc import Collection
from itertools import count

import structlog

from config.runtime.secrets import scrub
from config.runtime.settings import Config
from protocol.attachments import Attachment, Document, Received, Unreadable
from protocol.orders import Download
from store.errors import StorageFull
from store.files import TaskFiles
from store.store import Store
from store.talk import AlbumPart
from workers import documents
from workers.sender import NotSent, NotServed, Rejected, Sender, Unsure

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
        taken, named = set(work.taken), {}
        for attachment in attachments.values():
            name = _free_name(attachment.name, taken)
            taken.add(name)
            named[name] = attachment
        taken_in = await asyncio.gather(
            *(self._take(config, name, each, work.short, files) for name, each in named.items())
        )
        return Received(
            documents=tuple(each for each in taken_in if isinstance(each, Document)),
            unreadable=tuple(each for each in taken_in if isinstance(each, Unreadable)),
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
        self, config: Config, name: str, attachment: Attachment, short: int, files: TaskFiles
    ) -> Document | Unreadable:
        try:
            content = await self._download(attachment)
            content = await asyncio.to_thread(_without_secrets, config, content)
            contents = await documents.read(name, content)
            blob = await asyncio.to_thread(files.put, content)
        except documents.Unreadable as trouble:
            log.info("attachment.refused", reason=trouble.reason, detail=trouble.detail)
            return Unreadable(name=name, reason=trouble.reason)
        except StorageFull:
            return Unreadable(name=name, reason="storage_full")
        text = contents.text if len(contents.text) <= short and not contents.image_type else None
        return Document(
            name=name,
            blob=blob,
            length=len(contents.text),
            text=text,
            image_type=contents.image_type,
            encoding=contents.encoding,
            gaps=contents.gaps,
        )

    async def _download(self, attachment: Attachment) -> bytes:
        if (attachment.size or 0) > documents.LARGEST:
            raise documents.Unreadable("too_large")
        for tries in range(1, _TRIES + 1):
            try:
                return await self._sender.download(attachment.file_id)
            except NotServed as refusal:
                raise documents.Unreadable("not_served", str(refusal)) from None
            except Rejected as refusal:
                reason = "too_large" if "too big" in str(refusal) else "download_failed"
                raise documents.Unreadable(reason, str(refusal)) from None
            except (NotSent, Unsure):
                await asyncio.sleep(0.5 * tries)
        raise documents.Unreadable("download_failed")


def _without_secrets(config: Config, content: bytes) -> bytes:
    """Someone may send the team's own .env. Latin-1 leaves every other byte as it is."""
    return scrub(config, content.decode("latin-1")).encode("latin-1")


def _free_name(name: str, taken: Collection[str]) -> str:
    """A plain name at the top of the workspace, whatever the sender called the file."""
    name = unicodedata.normalize("NFC", re.split(r"[/\\]", name)[-1])
    name = re.sub(r"[^\w .,()（）【】、+&#@=-]", "_", name).strip(" .-")[-80:] or "file"
    stem, dot, ending = name.rpartition(".") if "." in name else (name, "", "")
    names = (name if n == 1 else f"{stem}-{n}{dot}{ending}" for n in count(1))
    return next(candidate for candidate in names if candidate not in taken)
