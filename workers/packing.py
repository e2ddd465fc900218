"""A card names its files. They are fetched from the store, and zipped, only when it is sent."""

import time
import zipfile
from collections.abc import Iterable
from typing import IO

from protocol.card import File
from store.files import TaskFiles
from workers.sender import LARGEST_UPLOAD


def pack(file: File, files: TaskFiles, target: IO[bytes]) -> None:
    """Blocks. A zip leaves off once there is more than Telegram would take."""
    if not file.zipped:
        target.writelines(_parts(file, files))
    else:
        with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as archive:
            for member in file.zipped:
                if target.tell() <= LARGEST_UPLOAD:
                    with archive.open(_entry(member), "w") as entry:
                        entry.writelines(_parts(member, files))
    target.flush()


def _parts(file: File, files: TaskFiles) -> Iterable[bytes]:
    return files.read(file.blob.digest).parts if file.blob else [file.content]


def _entry(file: File) -> zipfile.ZipInfo:
    """Given only a name, `ZipFile.open` would date it 1980."""
    entry = zipfile.ZipInfo(file.name, time.localtime()[:6])
    entry.compress_type = zipfile.ZIP_DEFLATED
    return entry
