import ssl
import subprocess
from urllib.parse import urlsplit

import pytest

from tests.models.questions import FIELDS, ask
from tests.proxies import Forwarder, HttpProxy, SocksProxy


class TlsFront(Forwarder):
    scheme = "https"

    def __init__(self, behind, certificate):
        self._port = urlsplit(behind).port
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(certificate)
        super().__init__(context)

    async def greet(self, reader, writer):
        return "127.0.0.1", self._port, b""


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    path = tmp_path_factory.mktemp("tls") / "own.pem"
    command = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    made = subprocess.run([*command.split(), "-keyout", path], check=True, capture_output=True)
    path.write_bytes(path.read_bytes() + made.stdout)
    return path


@pytest.fixture(params=[HttpProxy, SocksProxy])
def proxy(request):
    with request.param() as proxy:
        yield proxy


def target_of(server):
    return "127.0.0.1", urlsplit(server.url).port


def test_the_proxy_setting(api, model, proxy):
    assert ask(model(proxy=proxy.url)).fields == FIELDS
    assert proxy.targets == [target_of(api)]


@pytest.mark.parametrize("variable", ["http_proxy", "ALL_PROXY"])
def test_proxy_variables(api, model, proxy, monkeypatch, variable):
    monkeypatch.setenv(variable, proxy.url)
    assert ask(model()).fields == FIELDS
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    assert ask(model()).fields == FIELDS
    assert proxy.targets == [target_of(api)]


def test_https_through_a_proxy_trusts_the_certificates_that_the_environment_names(
    api, model, proxy, certificate, monkeypatch
):
    monkeypatch.setenv("HTTPS_PROXY", proxy.url)
    with TlsFront(api.url, certificate) as front:
        assert ask(model(base_url=front.url)).detail == "the TLS certificate is not trusted"
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        assert ask(model(base_url=front.url)).fields == FIELDS
    assert set(proxy.targets) == {target_of(front)}
