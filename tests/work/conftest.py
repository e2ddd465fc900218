import sys
from pathlib import Path

import pytest

SHOP = Path(__file__).parent.parent / "tools" / "shop_server.py"


@pytest.fixture
def orders(team, tmp_path):
    """Gives Builder a real MCP server. Returns a function that lists what was really ordered."""
    book = tmp_path / "orders.txt"
    shop = {"command": [sys.executable, str(SHOP)], "read": ["get_price"], "env": {"SHOP_ORDERS": str(book)}}
    team.configure(mcp_servers={"shop": shop}, agents={"builder": {"tools": ["files", "shop"]}})
    return lambda: book.read_text().splitlines() if book.exists() else []
