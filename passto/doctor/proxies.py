"""Tells a dead proxy from a dead Telegram or model."""

import asyncio
import os
import ssl
from collections.abc import Iterator
from urllib.parse import urlsplit

from config.runtime.proxy import proxy_for
from config.runtime.settings import Config
from passto.doctor.findings import Check, Finding, Level, within
from passto.doctor.models import models_in_use

SECONDS = 10
_PORTS = {"http": 80, "https": 443, "socks5": 1080}
_FIX = "Start it, or correct the proxy setting, HTTPS_PROXY or ALL_PROXY."


def proxies_in_use(config: Config) -> dict[str, Level]:
    routes = [(config.telegram.api_root, config.telegram.proxy, Level.FAIL)]
    for name, level in models_in_use(config).items():
        model = config.models[name]
        routes.append((model.base_url or f"https://api.{model.provider}.com", model.proxy, level))
    # The routes that matter most come first, and so must be written last.
    return {proxy: level for url, setting, level in reversed(routes) if (proxy := proxy_for(url, setting))}


def check_trust() -> Iterator[Finding]:
    """OpenSSL passes over a file that it cannot use, and says nothing."""
    if path := os.environ.get("SSL_CERT_FILE"):
        try:
            ssl.create_default_context(cafile=path)
        except OSError as error:
            cause = "it holds no certificate in PEM" if isinstance(error, ssl.SSLError) else error.strerror
            fix = "Give the whole path of the authority's PEM file, or unset it."
            yield Finding(Level.WARN, "SSL_CERT_FILE", f"{path} cannot be used ({cause}).", fix)


async def check_proxy(proxy: str, level: Level) -> list[Finding]:
    return await within(SECONDS, _connect(proxy, level), Finding(level, "proxy", "It gave no answer", _FIX))


async def _connect(proxy: str, level: Level) -> Check:
    url = urlsplit(proxy)
    if url.scheme not in _PORTS:
        yield Finding(level, "proxy", f"PassTo cannot use a {url.scheme} proxy.", "Use http:// or socks5://.")
        return
    host, port = url.hostname, url.port or _PORTS[url.scheme]
    try:
        _, writer = await asyncio.open_connection(host, port)
    except OSError:
        yield Finding(level, "proxy", f"{host}:{port} takes no connection.", _FIX)
    else:
        writer.close()
        yield Finding(Level.OK, "proxy", f"{host}:{port} takes connections.")
