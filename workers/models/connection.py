"""The HTTP client that both providers use."""

import os
import ssl
from functools import cache
from importlib import import_module

import httpx2

from config.runtime.proxy import proxy_for
from config.runtime.settings import Model

CONNECT_TIMEOUT = 10.0


def client_for(url: str, model: Model) -> httpx2.AsyncClient:
    return httpx2.AsyncClient(
        # With a transport given, the client reads no proxy variable.
        transport=httpx2.AsyncHTTPTransport(
            verify=_trust(),
            proxy=proxy_for(url, model.proxy),
            limits=httpx2.Limits(max_connections=None, max_keepalive_connections=16, keepalive_expiry=60),
        ),
        timeout=httpx2.Timeout(model.timeout, connect=CONNECT_TIMEOUT),
    )


def warm_up() -> None:
    """Loads what the client would load at its first request."""
    import_module("httpcore2")
    import_module("anyio._backends._asyncio")
    _trust()


def _trust() -> ssl.SSLContext:
    return _load_certificates(os.environ.get("SSL_CERT_FILE"), os.environ.get("SSL_CERT_DIR"))


@cache
def _load_certificates(*variables: str | None) -> ssl.SSLContext:
    """Takes tens of milliseconds, so it is done once for each value of the variables that it reads."""
    return httpx2.create_ssl_context()
