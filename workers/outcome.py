"""How a try at an order ends."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import dataclass

from protocol.attachments import Received
from protocol.core.steps import Found, Sent
from protocol.failure import Failure
from protocol.speech import Transcript
from protocol.tools import ToolResult
from protocol.turn import Answer
from store.errors import Outage


@dataclass(frozen=True)
class PutBack:
    """Try again later. Nobody sleeps on it meanwhile."""

    delay: float
    unsure: bool = False


Outcome = Answer | ToolResult | Received | Transcript | Sent | Found | Failure | PutBack | None


async def once_redis_answers(write: Callable[[], None], threads: Executor | None = None) -> None:
    """The work is done, so its record waits for Redis however long that takes."""
    while True:
        with suppress(Outage):
            return await asyncio.get_running_loop().run_in_executor(threads, write)
        await asyncio.sleep(0.25)
