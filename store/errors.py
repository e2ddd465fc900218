"""What can go wrong with the store, so that no other room needs to import redis."""

import redis

Outage = redis.RedisError  # down, loading, out of memory or disk: wait, and try again
Unreachable = (redis.ConnectionError, redis.TimeoutError)
Overtaken = redis.WatchError  # another Router committed first


class StoreError(Exception):
    """Waiting will not help. The message names the cause and the fix."""


class StorageFull(Exception):
    def __str__(self) -> str:
        return "The team's storage is full (limits.storage), so the file was not kept."
