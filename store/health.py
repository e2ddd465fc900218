"""What a Redis server says of itself. Only reads."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import redis

from store.connection import FORMAT_KEY, connect
from store.server import SERVER


@dataclass(frozen=True)
class Health:
    """None is what the server would not tell: hosted ones often refuse CONFIG, and some INFO."""

    product: str
    version: str | None
    format: int | None  # None: PassTo has not used it yet
    is_cluster: bool
    is_replica: bool
    appendonly: bool | None
    appendfsync: str | None
    write_failed: bool
    eviction: str | None
    maxmemory: int

    @property
    def oldest_version(self) -> tuple[int, ...]:
        return SERVER.commands[f"{self.product.lower()}-server"]

    @property
    def is_too_old(self) -> bool:
        return bool(self.version) and tuple(map(int, str(self.version).split(".")[:2])) < self.oldest_version


def examine(url: str) -> Health:
    with connect(url) as client:
        info = _unless_refused(client.info)
        is_cluster = bool(info.get("cluster_enabled"))
        stored: Any = None if is_cluster else client.get(FORMAT_KEY)
        settings = _unless_refused(lambda: client.config_get("appendfsync"))
    return Health(
        product="Valkey" if "valkey_version" in info else "Redis",
        version=info.get("valkey_version") or info.get("redis_version"),
        format=None if stored is None else int(stored),
        is_cluster=is_cluster,
        is_replica=info.get("role") == "slave",
        appendonly=bool(info["aof_enabled"]) if "aof_enabled" in info else None,
        appendfsync=settings.get("appendfsync"),
        write_failed=info.get("aof_last_write_status") == "err",
        eviction=info.get("maxmemory_policy"),
        maxmemory=info.get("maxmemory", 0),
    )


def _unless_refused(ask: Callable[[], Any]) -> dict[str, Any]:
    try:
        return dict(ask())
    except redis.ResponseError:
        return {}
