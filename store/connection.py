"""The Redis client, the key names' prefix, and the one clock."""

import time
from collections.abc import Callable
from importlib.resources import files
from typing import TypeAlias

import redis
from redis.backoff import NoBackoff
from redis.client import Pipeline
from redis.commands.core import Script
from redis.retry import Retry

Transaction: TypeAlias = Pipeline
Clock = Callable[[], float]

LONGEST_BLOCK = 3  # seconds that a read may wait for something to arrive


def key(*parts: object) -> str:
    return ":".join(("passto", *map(str, parts)))


FORMAT, FORMAT_KEY = 1, key("format")


def connect(url: str, *, patient: bool = False) -> redis.Redis:
    # No silent retries: a write whose answer was lost must not be repeated blindly.
    return redis.Redis.from_url(
        url,
        socket_timeout=300 if patient else LONGEST_BLOCK + 1,
        socket_connect_timeout=2,
        retry=Retry(NoBackoff(), 0),
        max_connections=1000,
    )


def script(client: redis.Redis, name: str) -> Script:
    return client.register_script((files("store") / "lua" / f"{name}.lua").read_text())


class ServerClock:
    """Redis's time. Every lease and deadline is read from it, so machines need not agree on theirs."""

    def __init__(self, client: redis.Redis) -> None:
        self._client = client
        self._reading = (float("-inf"), 0.0)

    def __call__(self) -> float:
        taken, then = self._reading
        if time.monotonic() - taken > 2:
            seconds, microseconds = self._client.time()
            taken, then = self._reading = time.monotonic(), seconds + microseconds / 1e6
        return then + time.monotonic() - taken
