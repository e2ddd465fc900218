import pytest
from aiohttp import web

from config.runtime.trust import trust
from passto.rehearsal.loopback import Loopback
from store import binaries
from store.errors import StoreError
from tests.proxies import HttpProxy
from tests.tls import TlsFront


@pytest.fixture
def channel(tmp_path, monkeypatch):
    """An empty conda-forge on loopback, under a private certificate. Gives the paths that were asked for."""
    asked = []

    async def nothing(request):
        asked.append(request.path)
        return web.Response(status=404)

    with Loopback(nothing) as site, TlsFront(site.url, tmp_path, "DNS:conda.anaconda.org") as front:
        monkeypatch.setenv("SSL_CERT_FILE", str(front.certificate))

        class ToTheFront(HttpProxy):
            async def greet(self, reader, writer):
                host, _, rest = await super().greet(reader, writer)
                return host, int(front.url.rpartition(":")[2]), rest

        with ToTheFront() as proxy:
            for name in ("HTTPS_PROXY", "https_proxy"):
                monkeypatch.setenv(name, proxy.url)
            for name in ("NO_PROXY", "no_proxy"):
                monkeypatch.delenv(name, raising=False)
            yield asked


def test_a_private_authority_is_added_to_the_public_ones(channel, monkeypatch, tmp_path):
    monkeypatch.setenv("SSL_CERT_DIR", str(tmp_path))
    with_it = trust().cert_store_stats()["x509"]
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "none.pem"))
    assert with_it - 1 == trust().cert_store_stats()["x509"] > 100


def test_a_download_takes_the_proxy_and_the_trust(channel, monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    with pytest.raises(StoreError, match="Could not install tool"):
        binaries.install(binaries.Environment("tool", ("tool",), "tool", "Install it by hand."))
    assert any(path.startswith("/conda-forge/") for path in channel)
