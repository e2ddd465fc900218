import gc
import os
import sys
from contextlib import closing
from itertools import cycle

import pytest
import redis
import structlog

from tests.quick import Quick
from tests.servers import RedisServer

# Hundreds of processes import the source in one run, and each would compile it again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

# The default draws every frame's variables, which takes seconds for one logged exception.
structlog.get_config()["processors"][-1].exception_formatter = structlog.dev.plain_traceback


def pytest_addoption(parser):
    parser.addoption(
        "--quick", action="store_true", help="only the tests that start no process and open no port"
    )


def pytest_configure(config):
    if config.getoption("quick"):
        config.pluginmanager.register(Quick())


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """What is imported stays for the whole run, so the garbage collector need never walk it."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.set_threshold(50_000)
        gc.enable()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """The long tests start first, so that none ends the run alone. One process holds the demo's daemon."""
    items.sort(key=lambda item: not item.get_closest_marker("timeout"))
    for item in items:
        if "shared_stage" in item.fixturenames:
            item.add_marker(pytest.mark.xdist_group("stage"))


@pytest.fixture
def tmp_path(tmp_path):
    """With a space in its name, so that a path which is not quoted fails everywhere."""
    (folder := tmp_path / "a b").mkdir()
    return folder


@pytest.fixture(scope="session")
def redis_urls(tmp_path_factory):
    """Databases take turns, so that a last blocking read of one test cannot take a job of the next."""
    with RedisServer(tmp_path_factory.mktemp("redis"), durable=False) as server:
        yield cycle(f"{server.url}?db={number}" for number in range(16))


@pytest.fixture
def redis_url(redis_urls):
    url = next(redis_urls)
    with redis.Redis.from_url(url) as client:
        client.flushdb()
    return url


@pytest.fixture
def team(request, tmp_path, redis_url):
    from tests.team import SupervisedTeam, Team  # most tests can do without its imports

    kind = SupervisedTeam if request.node.get_closest_marker("processes") else Team
    with closing(kind(tmp_path, redis_url)) as team:
        yield team
