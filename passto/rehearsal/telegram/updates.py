"""One bot's updates: kept until a later offset confirms them, and handed to one poll at a time."""

import asyncio
import contextlib
import threading
from collections import deque
from itertools import count, islice
from typing import Any

from passto.rehearsal.telegram.faults import Refusal

Update = dict[str, Any]

_LONGEST_POLL = 50
_LARGEST_BATCH = 100


class Updates:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._pending: deque[Update] = deque()
        self._ids = count(1)
        self._allowed: list[str] = []
        self._poll: tuple[asyncio.AbstractEventLoop, asyncio.Event] | None = None

    def __len__(self) -> int:
        return len(self._pending)

    def add(self, update: Update, *, always: bool = False) -> None:
        with self._lock:
            if always or not self._allowed or update.keys() & self._allowed:
                self._pending.append({"update_id": next(self._ids), **update})
                self._wake()

    def drop(self) -> None:
        with self._lock:
            self._pending.clear()

    async def poll(self, params: dict[str, Any]) -> list[Update]:
        news = asyncio.Event()
        mine = (asyncio.get_running_loop(), news)
        with self._lock:
            self._wake()
            self._poll = mine
            self._allowed = params.get("allowed_updates", self._allowed)
            self._confirm(params.get("offset", 0))
            if self._pending:
                news.set()
        try:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(news.wait(), min(params.get("timeout", 0), _LONGEST_POLL))
        finally:
            with self._lock:
                ousted = self._poll is not mine
                self._poll = self._poll if ousted else None
                batch = list(islice(self._pending, min(params.get("limit", _LARGEST_BATCH), _LARGEST_BATCH)))
        if ousted:
            raise Refusal(
                409,
                "Conflict: terminated by other getUpdates request; "
                "make sure that only one bot instance is running",
            )
        return batch

    def _confirm(self, offset: int) -> None:
        """A negative offset keeps that many of the newest."""
        while self._pending and (0 < -offset < len(self._pending) or self._pending[0]["update_id"] < offset):
            self._pending.popleft()

    def _wake(self) -> None:
        if self._poll:
            loop, news = self._poll
            loop.call_soon_threadsafe(news.set)
