"""Puts a member's files into a task's workspace, and reads them. An archive or a mail becomes a folder."""

import asyncio
import mimetypes
import re
import unicodedata
from collections.abc import AsyncIterator, Collection, Iterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial
from itertools import count
from pathlib import PurePosixPath
from typing import IO

import structlog

from config.runtime.secrets import scrub
from config.runtime.settings import Config
from protocol.attachments import Document, Received, Unreadable
from protocol.pieces import PIECE, decoded, rewritten, size_of
from protocol.tools import Blob, Workspace
from store.errors import StorageFull
from store.files import Staging, TaskFiles
from workers import documents
from workers.documents import Contents
from workers.spooling import spooled
from workers.tools.paths import LARGEST_WORKSPACE, MOST_FILES, objection

log = structlog.get_logger()

_KEPT = {"unknown_kind", "not_understood"}  # a program in the shell may still open it
# Many a program's own files are ZIPs, and are of use only whole.
_ARCHIVE = re.compile(r"(?i)[^.]*|.*\.(zip|tar|t?gz|t?bz2?|t?xz|xlsx|docx)")
_OPENED = 12  # of the files inside a request's archives; an agent reads the others with its tools


@dataclass
class Filer:
    config: Config
    files: TaskFiles | Staging
    taken: set[str]  # the workspace's paths
    held: int  # its bytes
    short: int
    may_open: int = _OPENED

    def free_name(self, sent_as: str) -> str:
        """A plain name at the top of the workspace, whatever the sender called the file."""
        name = unicodedata.normalize("NFC", re.split(r"[/\\]", sent_as)[-1])
        name = re.sub(r"[^\w .,()（）【】、+&#@=-]", "_", name).strip(" .-")[-80:] or "file"
        return _unused(name, self.taken)

    def check_size(self, size: int) -> None:
        if size > documents.LARGEST:
            raise documents.Unreadable("too_large")
        if not self._fits(1, size):
            raise documents.Unreadable("workspace_full")

    async def take(self, name: str, file: IO[bytes]) -> Received:
        """Raises documents.Unreadable or StorageFull."""
        async with self._without_secrets(file) as clean:
            source = file if documents.is_packed(name, file) else clean
            contents = await self._survey(name, source)
            if sizes := [size or 0 for _, size in contents.members]:
                if self._fits(len(sizes), sum(sizes)):
                    return await self._unpack(name, source, contents)
                contents = Contents(gaps={"not_unpacked": ""})
            blob = await self._store(name, clean)
        document = Document(
            name=name,
            blob=blob,
            length=contents.length,
            text=contents.text if 0 < contents.length <= self.short else None,
            outline=contents.outline,
            image_type=contents.image_type,
            scans=tuple(contents.scans),
            encoding=contents.encoding,
            gaps=contents.gaps,
        )
        return Received(documents=(document,))

    def _fits(self, files: int, size: int) -> bool:
        return len(self.taken) + files <= MOST_FILES and self.held + size <= LARGEST_WORKSPACE

    async def _survey(self, name: str, file: IO[bytes]) -> Contents:
        kind = ", ".join(filter(None, mimetypes.guess_type(name))) or PurePosixPath(name).suffix or "?"
        try:
            contents = await documents.survey(name, file, self.short)
        except documents.Unreadable as trouble:
            if trouble.reason not in _KEPT:
                raise
            log.info("attachment.kept_unread", reason=trouble.reason, detail=trouble.detail)
            return Contents(gaps={trouble.reason: kind})
        if contents.is_archive and not _ARCHIVE.fullmatch(PurePosixPath(name).name):
            return Contents(gaps={"unknown_kind": kind})
        return contents

    @asynccontextmanager
    async def _without_secrets(self, file: IO[bytes]) -> AsyncIterator[IO[bytes]]:
        """Someone may send the team's own .env. Latin-1 leaves every other byte as it is."""
        texts = rewritten(decoded(file, "latin-1"), partial(scrub, self.config))
        with spooled() as clean:
            await asyncio.to_thread(clean.writelines, (text.encode("latin-1") for text in texts))
            self.check_size(size_of(clean))
            yield clean

    async def _store(self, name: str, clean: IO[bytes]) -> Blob:
        blob = await asyncio.to_thread(self.files.put, clean)
        self.taken.add(name)
        self.held += blob.size
        return blob

    async def _unpack(self, name: str, file: IO[bytes], contents: Contents) -> Received:
        """The packed file is not kept: a secret or words to forget would be out of reach in it."""
        await asyncio.to_thread(self.files.check_fits, sum(size or 0 for _, size in contents.members))
        folder = _unused(re.sub(r"(?<=[^/])(\.tar)?\.\w+$", "", name), self.taken)
        opened = len(contents.members)
        if opened > self.may_open:
            opened = 0 if contents.is_archive else 1  # a mail's own text comes first
        self.may_open -= opened
        received, left_out = Received(), list[str]()
        with spooled() as members:
            await documents.unpack(name, file, members)
            for n, (path, (written, size)) in enumerate(
                zip(_paths(folder, contents), contents.members, strict=True)
            ):
                with spooled() as member:
                    await asyncio.to_thread(member.writelines, _next_bytes(members, size or 0))
                    if path:
                        received += await self._take_member(path, member, opens=n < opened)
                    else:
                        left_out.append(written[:100])
        refused = Unreadable(name=f"{name}: {documents.listed(left_out)}", reason="unsafe_path")
        return received + Received(unreadable=(refused,)) if left_out else received

    async def _take_member(self, path: str, file: IO[bytes], *, opens: bool) -> Received:
        """One that cannot be read is kept all the same, so that the folder is whole."""
        refused: tuple[Unreadable, ...] = ()
        try:
            try:
                if opens:
                    return await self.take(path, file)
            except documents.Unreadable as trouble:
                refused = () if trouble.reason == "empty" else (Unreadable(name=path, reason=trouble.reason),)
            async with self._without_secrets(file) as clean:
                document = Document(name=path, blob=await self._store(path, clean), unopened=True)
        except (documents.Unreadable, StorageFull) as trouble:
            return refusal(path, trouble)
        return Received(documents=(document,), unreadable=refused)


def refusal(name: str, trouble: documents.Unreadable | StorageFull) -> Received:
    if isinstance(trouble, StorageFull):
        return Received(unreadable=(Unreadable(name=name, reason="storage_full"),))
    log.info("attachment.refused", reason=trouble.reason, detail=trouble.detail)
    return Received(unreadable=(Unreadable(name=name, reason=trouble.reason),))


def _paths(folder: str, contents: Contents) -> Iterator[str]:
    """Each member's path in the workspace. A link has none, nor has a path that leads out."""
    names = (re.sub(r'["<>]', "_", unicodedata.normalize("NFC", name)) for name, _ in contents.members)
    routes = [PurePosixPath(name.lstrip("/")).parts for name in names]
    # An archive that holds one folder does not get a second one around it.
    is_wrapped = len({route[:1] for route in routes}) == 1 and all(route[1:] for route in routes)
    placed: Workspace = {}
    for route, (_, size) in zip(routes, contents.members, strict=True):
        path = _unused("/".join((folder, *route[is_wrapped:])), placed)
        if size is None or not route or ".." in route or objection(placed, path, 0):
            yield ""
        else:
            placed[path] = Blob(digest="", size=0)
            yield path


def _unused(path: str, taken: Collection[str]) -> str:
    """Neither a file nor a folder has it."""
    ending = PurePosixPath(path).suffix
    paths = (path if n == 1 else f"{path.removesuffix(ending)}-{n}{ending}" for n in count(1))
    depth = path.count("/") + 1
    used = {"/".join(other.split("/")[:depth]) for other in taken}
    return next(each for each in paths if each not in used)


def _next_bytes(file: IO[bytes], size: int) -> Iterator[bytes]:
    return (file.read(min(PIECE, size - done)) for done in range(0, size, PIECE))
