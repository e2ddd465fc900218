"""What every tool works with, and how it says no."""

from typing import Protocol

from config.runtime.settings import Config
from protocol.tools import Blob, Workspace


class Blobs(Protocol):
    """A task's stored files. Both calls block."""

    def get(self, blob: Blob) -> bytes: ...

    def put(self, content: bytes) -> Blob:
        """Raises StorageFull."""


class Context:
    def __init__(self, config: Config, workspace: Workspace, blobs: Blobs) -> None:
        self.config, self.workspace, self.blobs = config, workspace, blobs


class ToolError(Exception):
    """Its text names the cause, and what to do instead."""
