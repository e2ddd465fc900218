"""What can go wrong with the store, so that no other room needs to import redis."""

from enum import StrEnum, auto

import redis

Outage = redis.RedisError  # down, loading, out of memory or disk: wait, and try again
Unreachable = (redis.ConnectionError, redis.TimeoutError)
Overtaken = redis.WatchError  # another Router committed first


class StoreError(Exception):
    """Waiting will not help. The message names the cause and the fix."""


class Lack(StrEnum):
    """What a store is short of. Each has its words under `alert.storage` in the locale files."""

    SHARE = auto()  # one group's part of limits.storage
    LIMIT = auto()
    MEMORY = auto()
    DISK = auto()


class StorageFull(Exception):
    def __init__(self, lack: Lack = Lack.LIMIT) -> None:
        super().__init__("The team's storage is full, so the file was not kept. Do not try it again.")
        self.lack = lack
