"""The one place that picks a proxy. Clients are built with their own look-up turned off."""

from urllib.parse import urlsplit
from urllib.request import getproxies_environment, proxy_bypass

from pydantic import SecretStr


def proxy_for(url: str, setting: SecretStr | None) -> str | None:
    """The `proxy` setting, else what HTTPS_PROXY, HTTP_PROXY, ALL_PROXY and NO_PROXY say for `url`."""
    if setting:
        return setting.get_secret_value()
    target, proxies = urlsplit(url), getproxies_environment()
    return None if proxy_bypass(target.netloc) else proxies.get(target.scheme) or proxies.get("all")
