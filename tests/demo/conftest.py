import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from passto.demo.stage import staged
from passto.demo.troupe import demo_troupe
from tests.browser import chromium, page  # noqa: F401


@pytest.fixture(scope="session")
def shared_stage():
    """One daemon for all, as a start takes seconds."""
    with staged(demo_troupe(), console=True) as stage:
        yield stage


@pytest.fixture
def stage(shared_stage):
    """At rest, so that what comes after a test's own message is its own."""
    with ThreadPoolExecutor(1) as thread:  # the browser may hold this thread's event loop
        thread.submit(asyncio.run, shared_stage.rest()).result()
    return shared_stage
