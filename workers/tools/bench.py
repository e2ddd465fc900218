"""What every tool works with, and how it says no."""

from typing import Protocol

from config.settings import Config
from protocol.tools import Blob, Workspace
from store.errors import Outage

LONGEST = 12_000  # characters of a result
PART = 11_000  # leaves room for the lines around a part


class Blobs(Protocol):
    """A task's stored files. Both calls block."""

    def get(self, blob: Blob) -> bytes: ...

    def put(self, content: bytes) -> Blob: ...


class Bench:
    def __init__(self, config: Config, workspace: Workspace, blobs: Blobs) -> None:
        self.config, self.workspace, self.blobs = config, workspace, blobs


class ToolError(Exception):
    """Its text names the cause, and what to do instead."""


def stored(blobs: Blobs, content: bytes) -> Blob:
    try:
        return blobs.put(content)
    except Outage:
        raise
    except Exception as refusal:  # such as full storage
        raise ToolError(str(refusal)) from refusal


def part_of(text: str, offset: int) -> str:
    if offset and not 0 < offset < len(text):
        raise ToolError(f"The text has {len(text)} characters. Use an offset from 0 to below that.")
    end = min(offset + PART, len(text))
    if end - offset == len(text):
        return text
    onward = f"Go on with offset={end}." if end < len(text) else "That is the end."
    return f"{text[offset:end]}\n[Characters {offset} to {end} of {len(text)}. {onward}]"


def shortened(text: str, width: int, advice: str) -> str:
    """Keeps both ends, since a conclusion or an error comes last."""
    if len(text) <= width:
        return text
    half = (width - len(advice) - 50) // 2
    return f"{text[:half]}\n[{len(text) - 2 * half} characters are left out here. {advice}]\n{text[-half:]}"
