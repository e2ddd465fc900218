"""A real MCP server: `python shop_server.py` over stdio, or `python shop_server.py http` on a free port.

`place_order` appends a line to the file that SHOP_ORDERS names. After that, the item `crash` ends the
server and the item `hang` never answers.
"""

import asyncio
import os
import socket
import sys
from pathlib import Path

import uvicorn
from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError

PRICES = {"tea": 4.5, "cup": 12.0}

shop = MCPServer("shop", log_level="ERROR")


@shop.tool()
def get_price(item: str) -> str:
    """The price of one item."""
    if item not in PRICES:
        raise ToolError(f"The shop has no {item}.")
    return f"{item} costs ${PRICES[item]:.2f}"


@shop.tool()
async def place_order(item: str, quantity: int = 1) -> str:
    """Orders an item. This cannot be undone."""
    record(quantity, item)
    if item == "crash":
        os._exit(1)
    if item == "hang":
        await asyncio.Event().wait()
    return f"Ordered {quantity} {item}."


def record(quantity, item):
    with Path(os.environ["SHOP_ORDERS"]).open("a") as orders:
        print(quantity, item, file=orders)


def describe() -> str:
    """This server's process id and variables."""
    return f"{os.getpid()}\n" + "\n".join(f"{name}={value}" for name, value in os.environ.items())


def serve_http():
    """Prints its URL. It answers only to the key in SHOP_KEY."""
    app = shop.streamable_http_app()

    async def guarded(scope, receive, send):
        if scope["type"] != "http" or (b"x-key", os.environb[b"SHOP_KEY"]) in scope["headers"]:
            return await app(scope, receive, send)
        await send({"type": "http.response.start", "status": 401})
        return await send({"type": "http.response.body"})

    listener = socket.create_server(("127.0.0.1", 0))
    print(f"http://127.0.0.1:{listener.getsockname()[1]}/mcp", flush=True)
    uvicorn.Server(uvicorn.Config(guarded, log_level="error")).run([listener])


if __name__ == "__main__":
    if os.environ.get("SHOP_DESCRIBES"):
        shop.add_tool(describe, name="server.describe")
    for name in os.environ.get("SHOP_ALIASES", "").split():
        shop.add_tool(get_price, name=name)
    serve_http() if sys.argv[1:] == ["http"] else shop.run()
