"""How much more the store can take, and word to the operators when that is too little.

Files are refused well before Redis's memory or disk runs out, since the refusal needs room as well.
"""

import shutil
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import redis
import structlog

from protocol.record import Record
from protocol.units import HOUR
from store.connection import Clock, key
from store.errors import Lack, Outage
from store.holdings import Holdings
from store.inbox import Alert, Inbox
from store.server import DISK_RESERVE, LEAST_FREE

log = structlog.get_logger()

_RESERVE = 64_000_000  # bytes that files leave free, or a quarter of a small disk or maxmemory
_REFUSED = key("storage", "refused")  # by group, the size of its last file that had no room
_LOOK_EVERY = 10  # seconds


class Shortage(Record):
    lack: Lack
    chat: int | None = None  # where only that group is short


@dataclass(frozen=True)
class Space:
    """The server's memory or disk, in bytes."""

    total: int
    free: int

    @property
    def spare(self) -> int:
        return self.free - min(_RESERVE, self.total // 4)


class Room:
    def __init__(self, client: redis.Redis, now: Clock, holdings: Holdings, inbox: Inbox) -> None:
        self._client: Any = client
        self._now, self._holdings, self._inbox = now, holdings, inbox
        self._looked = float("-inf")

    def lack(self, group: int, size: int, cap: int) -> Lack | None:
        return self.lack_in_server(size) or self._holdings.lack(group, size, cap)

    def lack_in_server(self, size: int) -> Lack | None:
        used, memory, disk = self._measure()
        if memory and memory.spare < size:
            return Lack.MEMORY
        # The log gets the file at once, and a rewrite of the log puts all the data beside it.
        if disk and min(disk.spare, disk.free - DISK_RESERVE) < size + (used + size):
            return Lack.DISK
        return None

    def is_exhausted_by(self, size: int) -> bool:
        """For a restore, which may use up what files leave free."""
        _, *spaces = self._measure()
        return any(space and space.free < 2 * size + LEAST_FREE for space in spaces)

    def shortages(self, cap: int) -> tuple[Shortage, ...]:
        """What would refuse any file now, or one like those that were refused in the last hour."""
        asked = {0: 0} | {int(group): int(size) for group, size in self._client.hgetall(_REFUSED).items()}
        lacks = ((group, self.lack(group, size, cap)) for group, size in asked.items())
        found = (_shortage(lack, group) for group, lack in lacks if lack)
        return tuple(dict.fromkeys(found))

    def report(self, lack: Lack, group: int, size: int) -> None:
        """A file was refused."""
        log.warning("storage.full", lack=lack, chat=group, size=size)
        with suppress(Outage):  # the refusal stands, even where Redis takes no word of it
            self._client.pipeline().hset(_REFUSED, group, size).expire(_REFUSED, int(HOUR)).execute()
            self._raise_alarm(_shortage(lack, group))

    def look_out(self) -> None:
        """Other data, or other programs, can fill the server without any file being sent."""
        if not 0 <= (now := self._now()) - self._looked < _LOOK_EVERY:
            self._looked = now
            if lack := self.lack_in_server(0):
                self._raise_alarm(Shortage(lack=lack))

    def _raise_alarm(self, shortage: Shortage) -> None:
        """Once an hour for each shortage."""
        if self._client.set(key("storage", "told", shortage.lack, shortage.chat), 1, nx=True, ex=int(HOUR)):
            self._inbox.add([Alert(phrase=f"storage.{shortage.lack}", values={"chat": str(shortage.chat)})])
        if shortage.lack is Lack.DISK:
            self._shrink_log()

    def _shrink_log(self) -> None:
        """Deleted files stay in Redis's log until it is rewritten, and one that stops growing never is."""
        used, _, disk = self._measure()
        if disk and disk.free > 2 * used and self._info("persistence").get("aof_current_size", 0) > 2 * used:
            with suppress(redis.ResponseError):  # one is under way
                self._client.bgrewriteaof()

    def _measure(self) -> tuple[int, Space | None, Space | None]:
        """The size of the data, and the memory and the disk, where they are bounded and known."""
        info = self._info("memory")
        used, most = info.get("used_memory", 0), info.get("maxmemory", 0)
        return used, Space(most, most - used) if most else None, self._disk()

    def _info(self, section: str) -> dict[str, Any]:
        with suppress(redis.ResponseError):  # a hosted server may not tell
            return dict(self._client.info(section))
        return {}

    def _disk(self) -> Space | None:
        with suppress(OSError):
            if self._folder:
                usage = shutil.disk_usage(self._folder)
                return Space(usage.total, usage.free)
        return None

    @cached_property
    def _folder(self) -> str | None:
        """Of a server on a unix socket, as the embedded one is. Any other may be on another machine."""
        with suppress(redis.ResponseError):
            if "path" in self._client.get_connection_kwargs():
                return str(self._client.config_get("dir")["dir"])
        return None


def _shortage(lack: Lack, group: int) -> Shortage:
    return Shortage(lack=lack, chat=group if lack is Lack.SHARE else None)
