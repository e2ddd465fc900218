"""A backup: a zip with a manifest, and one line of JSON for each stored key."""

import os
import tempfile
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path

from passto.obstacle import Obstacle
from protocol.record import Record
from store.connection import FORMAT
from store.snapshot import Value, is_restorable

_MANIFEST, _VALUES = "manifest.json", "values.jsonl"


class Manifest(Record):
    format: int
    taken: float
    values: int


def write(path: Path, values: Iterable[Value], taken: float) -> Manifest:
    """The file appears whole or not at all, and only its owner can read it."""
    try:
        with (
            tempfile.TemporaryDirectory(dir=path.parent, prefix=".") as folder,
            Path(folder, path.name).open("wb") as draft,
        ):
            os.fchmod(draft.fileno(), 0o600)
            with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
                with archive.open(_VALUES, "w", force_zip64=True) as lines:
                    count = 0
                    for value in values:
                        lines.write(value.model_dump_json().encode() + b"\n")
                        count += 1
                manifest = Manifest(format=FORMAT, taken=taken, values=count)
                archive.writestr(_MANIFEST, manifest.model_dump_json())
            draft.flush()
            os.fsync(draft.fileno())
            Path(draft.name).replace(path)
    except OSError as error:
        raise Obstacle(f"Cannot write {path}: {error.strerror}. Choose another place or name.") from None
    return manifest


def check(path: Path) -> Manifest:
    """Reads the whole archive, so that a restore never begins on a damaged one."""
    try:
        with zipfile.ZipFile(path) as archive:
            manifest = Manifest.model_validate_json(archive.read(_MANIFEST))
        if manifest.format > FORMAT:
            raise Obstacle(
                f"{path} has format {manifest.format}, and this PassTo reads {FORMAT}. Upgrade PassTo."
            )
        restorable = [is_restorable(value) for value in read(path)]
        if len(restorable) == manifest.values and all(restorable):
            return manifest
    except (FileNotFoundError, PermissionError, IsADirectoryError) as error:
        raise Obstacle(f"Cannot read {path}: {error.strerror}. Check its path and permissions.") from None
    except (zipfile.BadZipFile, zlib.error, LookupError, ValueError, EOFError, OSError, RuntimeError):
        pass
    raise Obstacle(f"{path} is damaged, or is no PassTo backup. Nothing was changed. Try another copy.")


def read(path: Path) -> Iterator[Value]:
    with zipfile.ZipFile(path) as archive, archive.open(_VALUES) as lines:
        yield from map(Value.model_validate_json, lines)
