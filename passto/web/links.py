"""The way into the console."""

from urllib.parse import urlsplit

from config.runtime.settings import Config, Http
from store.store import Store

SIGN_IN = "/sign-in"
_EVERYWHERE = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}  # a browser cannot go to these


def sign_in_link(store: Store, config: Config) -> str:
    """Works once, for a few minutes."""
    address = urlsplit(f"//{(config.http or Http()).listen}")
    loopback = _EVERYWHERE.get(address.hostname or "")
    host = f"{loopback}:{address.port}" if loopback else address.netloc
    return f"http://{host}{SIGN_IN}?key={store.sessions.invite()}"
