"""What every tool works with, and how it says no."""

from typing import IO, Protocol

from config.runtime.settings import Config
from protocol.tools import Blob, Workspace
from store.files import Stream
from workers.purse import Purse


class Blobs(Protocol):
    """A task's stored files. Both calls block."""

    def read(self, digest: str) -> Stream: ...

    def put(self, file: IO[bytes]) -> Blob:
        """Raises StorageFull."""


def whole(blobs: Blobs, blob: Blob) -> bytes:
    """For what has to parse a file. Whatever only moves one reads it in parts."""
    return b"".join(blobs.read(blob.digest).parts)


class Context:
    def __init__(self, config: Config, agent: str, workspace: Workspace, blobs: Blobs, purse: Purse) -> None:
        self.config, self.agent, self.workspace, self.blobs, self.purse = (
            config,
            agent,
            workspace,
            blobs,
            purse,
        )


class ToolError(Exception):
    """Its text names the cause, and what to do instead."""


class OutOfOrder(ToolError):
    """Only an operator can mend it. Their notice lacks what the service `said`, which may quote a member."""

    def __init__(self, what: str, said: str, fix: str) -> None:
        super().__init__(f"{what} ({said}). {fix}" if said else f"{what}. {fix}")
        self.notice = f"{what}. {fix}"
