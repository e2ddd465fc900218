"""The HTTP client that both providers use."""

from importlib import import_module

import httpx2

from config.runtime.proxy import proxy_for, route
from config.runtime.settings import Model
from config.runtime.trust import trust

CONNECT_TIMEOUT = 10.0


def client_for(url: str, model: Model) -> httpx2.AsyncClient:
    return httpx2.AsyncClient(
        # With a transport given, the client reads no proxy variable.
        transport=httpx2.AsyncHTTPTransport(
            **route(proxy_for(url, model.proxy), httpx2.Proxy),
            limits=httpx2.Limits(max_connections=None, max_keepalive_connections=16, keepalive_expiry=60),
        ),
        timeout=httpx2.Timeout(model.timeout, connect=CONNECT_TIMEOUT),
    )


def warm_up() -> None:
    """Loads what the client would load at its first request."""
    import_module("httpcore2")
    import_module("anyio._backends._asyncio")
    trust()
