import asyncio

import pytest

from passto.demo.stage import staged
from passto.demo.troupe import demo_troupe
from tests.browser import chromium, page  # noqa: F401


@pytest.fixture(scope="session")
def stage():
    """One daemon for all, as a start takes seconds. A test looks only at what came after its own message."""
    with staged(demo_troupe(), console=True) as stage:
        asyncio.run(stage.rest())
        yield stage
