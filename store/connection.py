"""The Redis client, the key names' prefix, and the one clock."""

import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from importlib.resources import files
from typing import Any, TypeAlias

import redis
from redis.backoff import NoBackoff
from redis.client import Pipeline
from redis.commands.core import Script
from redis.retry import Retry

Transaction: TypeAlias = Pipeline
Clock = Callable[[], float]
Command = tuple[object, ...]
Replies = Mapping[tuple[str, ...], Any]  # by command

LONGEST_BLOCK = 3  # seconds that a read may wait for something to arrive


def key(*parts: object) -> str:
    return ":".join(("passto", *map(str, parts)))


FORMAT, FORMAT_KEY = 2, key("format")  # an earlier format is read as it is
REVISION = key("revision")  # counts the transactions


_read_ahead: ContextVar[Replies | None] = ContextVar("read_ahead", default=None)


class _Client(redis.Redis):
    def execute_command(self, *args: Any, **options: Any) -> Any:
        if (known := _read_ahead.get()) and (command := tuple(map(str, args))) in known:
            return known[command]
        return super().execute_command(*args, **options)  # type: ignore[no-untyped-call]


@contextmanager
def having_read(replies: Replies) -> Iterator[None]:
    """Meanwhile, this thread gets these replies without asking Redis again."""
    token = _read_ahead.set(replies)
    try:
        yield
    finally:
        _read_ahead.reset(token)


def begin(tx: Transaction, *commands: Command) -> list[Any]:
    """Begins a transaction with `commands`, of which one is its WATCH. redis-py would wait for each."""
    connection: Any = tx.connection_pool.get_connection()
    tx.connection = connection
    try:
        connection.send_packed_command(connection.pack_commands(commands))
        replies = [connection.read_response() for _ in commands]
    except BaseException:
        connection.disconnect()  # or its next user would get the replies that are left
        raise
    tx.watching = True
    tx.multi()
    return replies


def connect(url: str, *, patient: bool = False) -> redis.Redis:
    # No silent retries: a write whose answer was lost must not be repeated blindly.
    return _Client.from_url(
        url,
        socket_timeout=300 if patient else LONGEST_BLOCK + 1,
        socket_connect_timeout=2,
        retry=Retry(NoBackoff(), 0),
        max_connections=1000,
    )


@cache
def lua(name: str) -> str:
    return (files("store") / "lua" / f"{name}.lua").read_text()


def script(client: redis.Redis, *names: str) -> Script:
    """The last file is the script. Those before it define what it uses."""
    return client.register_script("".join(map(lua, names)))


class ServerClock:
    """Redis's time, kept from going back. Every lease, timer and deadline is read from it.

    So machines need not agree on their clocks, and one that is set back holds nothing up.
    """

    def __init__(self, client: redis.Redis) -> None:
        self._read = script(client, "clock")
        self._reading = (float("-inf"), 0.0)

    def __call__(self) -> float:
        taken, then = self._reading
        if time.monotonic() - taken > 2:
            then = float(self._read([key("clock")]))
            taken, then = self._reading = time.monotonic(), then
        return then + time.monotonic() - taken
