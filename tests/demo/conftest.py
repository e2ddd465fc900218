import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from passto.demo.stage import staged
from passto.demo.stage_config import GROUP
from passto.demo.troupe import demo_troupe
from protocol.chat import Chat
from tests.browser import chromium, page  # noqa: F401


@pytest.fixture(scope="session")
def shared_stage():
    """One daemon for all, as a start takes seconds."""
    with staged(demo_troupe(), console=True) as stage:
        yield stage


@pytest.fixture
def stage(shared_stage):
    """At rest and with no task open, so that what comes after a test's own message is its own."""

    async def clear():
        await shared_stage.rest()
        for task in shared_stage.store.tasks.waiting(Chat(id=GROUP), 100)[0]:
            shared_stage.say(f"/cancel {task}")
        await shared_stage.rest()

    with ThreadPoolExecutor(1) as thread:  # the browser may hold this thread's event loop
        thread.submit(asyncio.run, clear()).result()
    return shared_stage
