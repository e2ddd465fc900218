"""The parts of /forget that go through files. Everything here blocks."""

import asyncio
import re
from contextlib import suppress
from io import BytesIO
from itertools import zip_longest
from typing import IO

import structlog

from protocol.chat import Chat
from protocol.core.steps import Found
from protocol.memory.erasing import Sifted, Stock
from protocol.memory.redaction import GAP, Redaction, was_redacted
from protocol.orders import Legwork, Sift
from protocol.pieces import pieces, size_of
from store.errors import StorageFull
from store.files import TaskFiles
from store.store import Store
from workers import documents
from workers.spooling import spooled

log = structlog.get_logger()


def do_legwork(store: Store, cap: int, chat: Chat, work: Legwork, own: TaskFiles) -> Found:
    if isinstance(work, Sift):
        return Found(data=_sift(work, store.files.of(work.task, cap)).model_dump(mode="json"))
    return Found(data=_back_up(store, chat, own).model_dump(mode="json"))


def _back_up(store: Store, chat: Chat, files: TaskFiles) -> Stock:
    digest = store.forgetting.fingerprint(chat)  # first, so that a change during the reading stops the wipe
    with suppress(StorageFull), spooled(store.forgetting.backup(chat)) as backup:
        return Stock(backup=files.put(backup), digest=digest)
    return Stock()


def _sift(work: Sift, files: TaskFiles) -> Sifted:
    redaction, count = Redaction(work.words), 0
    for digest in work.digests:
        with (
            suppress(FileNotFoundError),  # it has gone meanwhile
            spooled(files.read(digest).parts) as file,
            spooled(redaction.stream(file)) as clean,
        ):
            is_changed = not _are_equal(file, clean)
            # A try that was killed may have cleaned it already.
            is_spoiled = digest in work.spoiled and size_of(file) and not was_redacted(file)
            if is_changed or is_spoiled or _reads_in(file, redaction):
                count += 1
                if work.removes:
                    _replace(files, digest, clean if is_changed else _gap())
    return Sifted(count=count)


def _reads_in(file: IO[bytes], redaction: Redaction) -> bool:
    text = asyncio.run(documents.encoded_words(file))
    return redaction.finds(text) or redaction.finds(re.sub(r"\n *", "", text))  # Chinese breaks anywhere


def _replace(files: TaskFiles, digest: str, clean: IO[bytes]) -> None:
    try:
        files.replace(digest, clean)
    except StorageFull:
        log.warning("forget.file_went_whole", reason="there was no room for a copy without the words")
        files.replace(digest, _gap())


def _gap() -> IO[bytes]:
    return BytesIO(GAP.encode())


def _are_equal(one: IO[bytes], other: IO[bytes]) -> bool:
    return all(a == b for a, b in zip_longest(pieces(one), pieces(other)))
