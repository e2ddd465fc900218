"""Which task holds which file. No byte of a file passes through here, so the engine may call it all.

files:<task>    a hash: `@<digest>` gives a blob's id. The first release put the content under `<digest>`
blob:<id>       a list of parts, which never changes once a task holds it. The id starts with its size
blobs:holders   how many tasks hold each blob
blobs:loose     the blobs that none holds, half-written ones among them, by when they may be deleted
backup          a lease, under which no blob is deleted
"""

from collections.abc import Iterable
from typing import Any

import redis

from store.connection import Clock, Transaction, key, script
from store.errors import Lack

HOLDERS, LOOSE, BACKUP = key("blobs", "holders"), key("blobs", "loose"), key("backup")


class Holdings:
    def __init__(self, client: redis.Redis, now: Clock) -> None:
        self._client, self._now = client, now
        self._script = script(client, "files")

    def digests(self, task: str) -> list[str]:
        fields: Any = self._client.hkeys(key("files", task))
        return [field.decode().removeprefix("@") for field in fields]

    def lack(self, group: int, size: int, cap: int) -> Lack | None:
        found = self._run("lack", group, size, cap)
        return Lack(found.decode()) if found else None

    def link(
        self, task: str, digest: str, blob: str, parts: int, *within: int, tx: Transaction | None = None
    ) -> str:
        """Gives the obstacle, if any. `within` is a group and a cap; without them, it replaces a file."""
        obstacle = self._run("link", task, digest, blob, parts, *within, tx=tx)
        return obstacle.decode() if isinstance(obstacle, bytes) else ""

    def discard(self, blob: str) -> None:
        """Deletes a new blob, unless a task holds it."""
        self._run("discard", blob)

    def share(self, tx: Transaction, source: str, target: str, digests: Iterable[str] | None = None) -> None:
        """For a task that goes on with another's work: all its files, or those of these digests."""
        self._run("share", source, target, *() if digests is None else (" ".join(digests),), tx=tx)

    def keep_only(self, tx: Transaction, task: str, digests: Iterable[str]) -> None:
        self._run("keep_only", task, " ".join(digests), tx=tx)

    def clear(self, tx: Transaction, task: str) -> None:
        self._run("clear", task, tx=tx)

    def sweep(self) -> bool:
        """Deletes the blobs that no task holds. False where a backup puts that off."""
        return bool(self._run("sweep"))

    def evictable(self, excess: int, most: int) -> list[str]:
        return [task.decode() for task in self._run("evictable", excess, most)]

    def _run(self, operation: str, *arguments: str | float, tx: Transaction | None = None) -> Any:
        given = [key(""), self._now(), operation, *arguments]
        return self._script([], given, client=self._client if tx is None else tx)
