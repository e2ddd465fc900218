from contextlib import ExitStack
from functools import cache

import pytest

from tests.tools.shop import over_http, over_stdio


@pytest.fixture
def orders(team, pytestconfig, tmp_path_factory):
    """Gives Builder a real MCP server. Returns a function that lists what was really ordered."""
    return _stocked(team, *_shared_shop(pytestconfig, tmp_path_factory.getbasetemp()))


@pytest.fixture
def own_orders(team, tmp_path):
    """The same from a server that the worker starts, and that may die."""
    book = tmp_path / "orders.txt"
    return _stocked(team, over_stdio(book), book)


@cache
def _shared_shop(pytestconfig, folder):
    """One for the whole run, as a server takes over a second to start."""
    book, running = folder / "orders.txt", ExitStack()
    pytestconfig.add_cleanup(running.close)
    return running.enter_context(over_http(book)), book


def _stocked(team, shop, book):
    book.write_text("")
    team.configure(
        mcp_servers={"shop": shop | {"read": ["get_price"]}}, agents={"builder": {"tools": ["files", "shop"]}}
    )
    return lambda: book.read_text().splitlines()
