"""The one place that picks a proxy. Clients are built with their own look-up turned off."""

import os
from collections.abc import Mapping
from urllib.parse import urlsplit
from urllib.request import getproxies_environment, proxy_bypass

from pydantic import SecretStr

PROXY_VARIABLES = ("HTTPS_PROXY", "HTTP_PROXY", "ALL_PROXY", "NO_PROXY")

_adopted: dict[str, str] = {}


def proxy_for(url: str, setting: SecretStr | None) -> str | None:
    """The `proxy` setting, else what HTTPS_PROXY, HTTP_PROXY, ALL_PROXY and NO_PROXY say for `url`."""
    proxy = setting.get_secret_value() if setting else _from_environment(url)
    if not proxy:
        return None
    # As curl reads them. Our clients leave names to a SOCKS proxy anyway, and not all know socks5h.
    return proxy.replace("socks5h://", "socks5://", 1) if "://" in proxy else f"http://{proxy}"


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
    target, proxies = urlsplit(url), getproxies_environment()
    return None if proxy_bypass(target.netloc) else proxies.get(target.scheme) or proxies.get("all")
