"""The one place that picks a proxy. Clients are built with their own look-up turned off."""

import os
from collections.abc import Callable, Mapping
from typing import Any
from urllib.parse import urlsplit
from urllib.request import getproxies_environment, proxy_bypass_environment  # type: ignore[attr-defined]

from pydantic import SecretStr

from config.runtime.trust import TRUST_VARIABLES, trust

# A proxy that opens TLS comes with its own authority, so .env may set those variables too.
PROXY_VARIABLES = ("HTTPS_PROXY", "HTTP_PROXY", "ALL_PROXY", "NO_PROXY", *TRUST_VARIABLES)

_adopted: dict[str, str] = {}


def proxy_for(url: str, setting: SecretStr | None) -> str | None:
    """The `proxy` setting, else what HTTPS_PROXY, HTTP_PROXY, ALL_PROXY and NO_PROXY say for `url`."""
    proxy = setting.get_secret_value() if setting else _from_environment(url)
    if not proxy:
        return None
    # As curl reads them. Our clients leave names to a SOCKS proxy anyway, and not all know socks5h.
    return proxy.replace("socks5h://", "socks5://", 1) if "://" in proxy else f"http://{proxy}"


def route(proxy: str | None, proxy_type: Callable[..., object]) -> dict[str, Any]:
    """The options for a client or a transport of httpx or httpx2, given that library's `Proxy`."""
    via = proxy and proxy_type(proxy, ssl_context=trust() if proxy.startswith("https:") else None)
    return {"verify": trust(), "proxy": via, "trust_env": False}


def proxy_variables(variables: Mapping[str, str]) -> dict[str, str]:
    return {name.upper(): value for name, value in variables.items() if name.upper() in PROXY_VARIABLES}


def adopt_proxies(proxies: Mapping[str, str]) -> None:
    """Exports those that the environment lacks: downloads and child processes look for them there."""
    for name, value in proxies.items():
        if not os.environ.get(name) and not os.environ.get(name.lower()):
            os.environ.pop(name.lower(), None)  # an empty one would cancel ours
            os.environ[name] = _adopted[name] = value


def disown_proxies() -> None:
    while _adopted:
        os.environ.pop(_adopted.popitem()[0], None)


def _from_environment(url: str) -> str | None:
    """Never the system's settings, which on macOS would be asked for the exceptions and not for the proxy."""
    target, proxies = urlsplit(url), getproxies_environment()
    if proxy_bypass_environment(target.netloc, proxies):
        return None
    return proxies.get(target.scheme) or proxies.get("all")
