from urllib.parse import urlsplit

import pytest

from tests.models.questions import FIELDS, ask
from tests.proxies import HttpProxy, SocksProxy
from tests.tls import TlsFront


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
    api, model, proxy, tmp_path, monkeypatch
):
    monkeypatch.setenv("HTTPS_PROXY", proxy.url)
    with TlsFront(api.url, tmp_path, "IP:127.0.0.1") as front:
        assert ask(model(base_url=front.url)).detail == "the TLS certificate is not trusted"
        monkeypatch.setenv("SSL_CERT_FILE", str(front.certificate))
        assert ask(model(base_url=front.url)).fields == FIELDS
    assert set(proxy.targets) == {target_of(front)}
