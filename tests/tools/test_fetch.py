import asyncio
import gzip
import socket
from ipaddress import ip_address

import pytest
from aiohttp import web

from passto.rehearsal.loopback import Loopback
from tests.proxies import HttpProxy, SocksProxy
from tests.tls import TlsFront
from workers.tools import addresses, fetch

PAGE = "<meta charset=gb2312><script>hidden()</script><h1>价格</h1><p>See <a href='/more'>more</a>.</p>"
TABLE = "产品,销量\r\n绿茶,3\r\n".encode("gbk")


class Site:
    """A server on 127.0.0.1, and the only resolver that fetch has."""

    def __init__(self):
        self.names = {"site.test": ["127.0.0.1"], "inner.test": ["127.0.0.2"]}
        self.hosts, self.connections = [], []

    async def resolve(self, host):
        if host in self.names:
            return self.names[host]
        return [socket.getaddrinfo(host, None, flags=socket.AI_NUMERICHOST)[0][4][0]]

    async def handle(self, request):
        self.hosts.append(request.headers["Host"])
        match request.path:
            case "/go":
                raise web.HTTPFound(request.query.get("to", "/go"))
            case "/bomb":
                return web.Response(
                    body=gzip.compress(b"a" * 5_000_000), headers={"Content-Encoding": "gzip"}
                )
            case "/slow":
                await asyncio.Event().wait()
            case "/long":
                return web.Response(text="a" * 11_000 + "the rest")
            case "/sales":
                return web.Response(body=TABLE, content_type="text/csv", charset="gbk")
            case "/":
                return web.Response(body=PAGE.encode("gbk"), content_type="text/html")
        raise web.HTTPNotFound


@pytest.fixture
def site(builder, monkeypatch, no_proxies):
    site, connect = Site(), socket.socket.connect

    def only_to_loopback(self, address):
        site.connections.append(address[0])
        assert address[0] == "127.0.0.1"
        return connect(self, address)

    monkeypatch.setattr(socket.socket, "connect", only_to_loopback)
    monkeypatch.setattr(addresses, "resolve", site.resolve)
    builder.configure(fetch={"allow": ["127.0.0.1"], "size": "1MB"})
    with Loopback(site.handle) as server:
        site.port = int(server.url.rpartition(":")[2])
        site.url = f"http://site.test:{site.port}"
        yield site


def test_a_page_is_read_as_text_after_a_redirect(builder, site):
    assert builder.text("fetch", url=f"{site.url}/go?to=/").endswith("]\n# 价格\n\nSee [more](/more).")
    assert site.hosts == [f"site.test:{site.port}"] * 2
    assert "offset=11000" in builder.text("fetch", url=f"{site.url}/long")
    assert "\nthe rest\n" in builder.text("fetch", url=f"{site.url}/long", offset=11_000)


@pytest.mark.parametrize("host", ["site.test", "127.0.0.1", "2130706433", "0x7f.1", "[::ffff:127.0.0.1]"])
def test_loopback_is_refused_before_any_connection(builder, site, host):
    builder.configure()
    assert "fetch.allow" in builder.refusal("fetch", url=f"http://{host}:{site.port}/")
    assert not site.connections


def test_a_redirect_and_every_address_of_a_name_are_checked(builder, site):
    assert "127.0.0.2 is not" in builder.refusal("fetch", url=f"{site.url}/go?to=//inner.test:{site.port}")
    site.names["site.test"].append("127.0.0.2")
    assert "127.0.0.2 is not" in builder.refusal("fetch", url=site.url)
    assert site.connections == ["127.0.0.1"]


def test_a_name_is_looked_up_once(builder, site, monkeypatch):
    answers = iter(["127.0.0.1", "127.0.0.2"])
    monkeypatch.setattr(addresses, "resolve", lambda _: asyncio.sleep(0, [next(answers)]))
    assert "价格" in builder.text("fetch", url=site.url)
    assert site.connections == ["127.0.0.1"]


def test_a_host_can_be_allowed_by_name(builder, site):
    builder.configure(fetch={"allow": "*.TEST"})
    assert "价格" in builder.text("fetch", url=site.url)
    assert "fetch.allow" in builder.refusal("fetch", url=f"http://127.0.0.1:{site.port}")


def test_which_addresses_are_public():
    private = "10.0.0.1 172.16.0.1 192.168.0.1 169.254.0.1 100.64.0.1 198.18.0.1 0.0.0.0 224.0.0.1 :: ::1"
    private += " fe80::1 fd00::1 fec0::1 ff0e::1 ::10.0.0.1 ::ffff:10.0.0.1 64:ff9b::10.0.0.1 2002:a00:1::"
    public = ["11.0.0.1", "2400::1", "64:ff9b::11.0.0.1"]
    assert [text for text in private.split() + public if addresses.is_public(ip_address(text))] == public


@pytest.mark.parametrize(
    ("url", "words"),
    [
        ("{}/bomb", "more than 1,000,000 bytes"),
        ("{}/go", "more than 5 times"),
        ("{}/missing", "answered 404"),
        ("{}/go?to=ftp://site.test", "Only http and https"),
        ("http://ann:pw@site.test", "no user name"),
        ("http://[", "no URL"),
        ("http://unknown.test", "was not found"),
    ],
)
def test_trouble_is_named(builder, site, url, words):
    assert words in builder.refusal("fetch", url=url.format(site.url))


def test_html_that_is_cut_says_so(builder, site, monkeypatch):
    monkeypatch.setattr(fetch, "LONGEST_HTML", PAGE.index("<p>"))
    assert "# 价格\n[Only the first" in builder.text("fetch", url=site.url)


def test_a_slow_page_is_given_up(builder, site):
    builder.configure(fetch={"allow": "127.0.0.1", "timeout": "1s"})
    assert "within 1 seconds" in builder.refusal("fetch", url=f"{site.url}/slow")


@pytest.fixture
def tls_port(site, tmp_path, monkeypatch):
    """The site again, behind a certificate for site.test."""
    with TlsFront(site.url, tmp_path, "DNS:site.test") as front:
        monkeypatch.setenv("SSL_CERT_FILE", str(front.certificate))
        yield int(front.url.rpartition(":")[2])


@pytest.mark.parametrize("kind", [None, HttpProxy, SocksProxy])
def test_a_proxy_gets_the_checked_address_and_tls_checks_the_name(builder, site, tls_port, kind, monkeypatch):
    with (kind or HttpProxy)() as proxy:
        monkeypatch.setenv("ALL_PROXY", proxy.url if kind else "")
        assert "价格" in builder.text("fetch", url=f"{site.url}/")
        assert "价格" in builder.text("fetch", url=f"https://site.test:{tls_port}")
        assert "fetch.allow" in builder.refusal("fetch", url=f"http://inner.test:{site.port}")
        assert proxy.targets == ([("127.0.0.1", site.port), ("127.0.0.1", tls_port)] if kind else [])
        assert "certificate" in builder.refusal("fetch", url=f"https://127.0.0.1:{tls_port}")


def test_a_file_is_saved_as_it_came_and_a_bad_path_fetches_nothing(builder, site):
    assert "outside the workspace" in builder.refusal("fetch", url=f"{site.url}/sales", save_as="../a.csv")
    assert not site.hosts
    assert "404" in builder.refusal("fetch", url=f"{site.url}/gone", save_as="gone.csv")
    assert "text/csv in gbk" in builder.text("fetch", url=f"{site.url}/go?to=/sales", save_as="data/销量.csv")
    assert (list(builder.workspace), builder.file("data/销量.csv")) == (["data/销量.csv"], TABLE)
