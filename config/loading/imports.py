"""Reads the schedules that `passto import-openclaw` left beside the config."""

from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from config.loading.sources import Sources, Unreadable
from protocol.schedules.schedule import Import

FILE = "passto-schedules.json"


def read_imports(folder: Path, sources: Sources) -> dict[str, Import]:
    if (text := sources.read(folder / FILE)) is None:
        return {}
    try:
        return TypeAdapter(dict[str, Import]).validate_json(text)
    except ValidationError:
        raise Unreadable(
            folder / FILE, "is not as the import wrote it. Delete it, or import again."
        ) from None
