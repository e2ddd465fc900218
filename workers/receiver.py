"""Fetches a request's attachments from Telegram, and has them filed."""

import asyncio
from typing import IO

from config.runtime.settings import Config
from protocol.attachments import Attachment, Received
from protocol.orders import Download
from store.errors import StorageFull
from store.files import TaskFiles
from store.store import Store
from store.talk import AlbumPart
from workers import documents
from workers.filing import Filer, refusal
from workers.sender import NotSent, NotServed, Rejected, Sender, Unsure
from workers.spooling import spooled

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
        filer = Filer(config, files, set(work.taken), work.held, work.short)
        captions = (
            part.caption for part in parts if part.caption and part.attachment not in work.attachments
        )
        received = Received(captions=tuple(captions))
        for attachment in attachments.values():  # one by one, so that an album costs what a file does
            received += await self._take(attachment, filer)
        return received

    async def _album(self, account: str, album: str) -> list[AlbumPart]:
        known: list[AlbumPart] = []
        while (parts := await asyncio.to_thread(self._store.talk.album, account, album)) != known:
            known = parts
            await asyncio.sleep(_ALBUM_PAUSE)
        return known

    async def _take(self, attachment: Attachment, filer: Filer) -> Received:
        name = filer.free_name(attachment.name)
        try:
            if attachment.is_recording:
                raise documents.Unreadable("recording")
            filer.check_size(attachment.size or 0)
            await asyncio.to_thread(filer.files.check_fits, attachment.size or 0)
            with spooled() as file:
                await download(self._sender, attachment, file)
                return await filer.take(name, file)
        except (documents.Unreadable, StorageFull) as trouble:
            return refusal(name, trouble)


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
