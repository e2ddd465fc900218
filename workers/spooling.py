"""A file on its way lies in a nameless temporary file, which a kill leaves nothing of."""

import errno
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from tempfile import TemporaryFile, gettempdir
from typing import IO

import structlog

from store.errors import Lack, StorageFull

log = structlog.get_logger()


@contextmanager
def spooled(parts: Iterable[bytes] = ()) -> Iterator[IO[bytes]]:
    """Blocks while it writes `parts`. A full disk, then or later, raises StorageFull."""
    try:
        with TemporaryFile() as file:
            file.writelines(parts)
            yield file
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise
        log.error("storage.full", lack="temporary", fix=f"Free some space in {gettempdir()}, or set TMPDIR.")
        raise StorageFull(Lack.DISK) from None
