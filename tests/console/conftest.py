from contextlib import AsyncExitStack

import httpx
import pytest

from passto.rehearsal.loopback import free_port
from passto.web.links import sign_in_link
from passto.web.server import application, serving
from tests.browser import chromium, page  # noqa: F401
from tests.work.conftest import orders  # noqa: F401


@pytest.fixture
def site(team):
    """The address of the team's HTTP server, which shares the Router's event loop."""
    listen = f"127.0.0.1:{free_port()}"
    team.configure(http={"listen": listen})
    stack, app = AsyncExitStack(), application(team.store, lambda: team.live.current)
    team._on_loop(stack.enter_async_context(serving(app, listen)))
    yield f"http://{listen}"
    team._on_loop(stack.aclose())


@pytest.fixture
def link(team, site):
    def link():
        if team.live is None:
            team.start()
        return sign_in_link(team.store, team.live.current)

    return link


@pytest.fixture
def client(site):
    with httpx.Client(base_url=site, trust_env=False, timeout=30) as client:
        yield client


@pytest.fixture
def get(client, link):
    """Signs in anew each time, so that a test may move the clock on."""

    def get(path, status=200, **options):
        client.get(link())
        response = client.get(path, **options)
        assert response.status_code == status, path
        return response

    return get
