import os
import re
import signal
from contextlib import nullcontext

import pytest

from bench.process import is_alive
from config.loading.checks import mistakes
from config.runtime.settings import OWN_TOOLS
from protocol.tools import Effect
from tests.command.watch import until
from tests.tools.shop import KEY, over_http, over_stdio
from workers.tools import ToolError, probe_server
from workers.tools.mcp_server import name_for

DESCRIBE = name_for("shop", "server.describe")
FIRST_TOOLS = {"files", "shell", "fetch", "search"}


@pytest.fixture
def orders(tmp_path, no_proxies):
    (tmp_path / "orders").touch()
    return tmp_path / "orders"


def open_shop(builder, **server):
    builder.configure(["shop"], mcp_servers={"shop": {"read": ["get_price", "server.describe"], **server}})


@pytest.fixture(params=["stdio", "http"])
def shop(request, builder, orders):
    with nullcontext(over_stdio(orders)) if request.param == "stdio" else over_http(orders) as server:
        yield open_shop(builder, **server)


@pytest.mark.usefixtures("shop")
def test_reads_run_at_once_and_acts_need_approval(builder, orders):
    effects = {name: tool.effect for name, tool in builder.offered().items()}
    assert effects == {"shop_get_price": Effect.READ, "shop_place_order": Effect.ACT}
    assert list(builder.offered(most=Effect.DRAFT)) == ["shop_get_price"]
    assert builder.text("shop_get_price", item="tea") == "tea costs $4.50"
    assert "no rice" in builder.refusal("shop_get_price", item="rice")
    assert "no tool named" in builder.refusal("shop_refund", approved=True)
    assert "approval" in builder.refusal("shop_place_order", item="cup")
    assert builder.text("shop_place_order", item="tea", quantity=2, approved=True) == "Ordered 2 tea."

    assert builder.use("shop_place_order", item="crash", approved=True).unsure
    assert orders.read_text() == "2 tea\n1 crash\n"
    assert list(builder.offered()) == list(effects)


def test_a_server_has_only_its_own_secrets_and_is_started_again(builder, orders, monkeypatch):
    monkeypatch.setenv("OUR_SECRET", "sesame")
    open_shop(builder, **over_stdio(orders, SHOP_DESCRIBES="1"))
    pid, *variables = builder.text(DESCRIBE).splitlines()
    assert "SHOP_KEY=[secret]" in variables
    assert "OUR_SECRET=sesame" not in variables

    os.kill(int(pid), signal.SIGKILL)
    until(lambda: not is_alive(int(pid)))
    assert builder.text("shop_place_order", item="tea", approved=True) == "Ordered 1 tea."

    pid = int(builder.text(DESCRIBE).split()[0])
    builder.run(builder.toolbox.close())
    assert not is_alive(pid)


@pytest.mark.parametrize("name", sorted({*OWN_TOOLS, "skills"} - FIRST_TOOLS))
def test_a_server_keeps_a_name_that_the_first_release_allowed(builder, orders, name):
    builder.configure([name], mcp_servers={name: {"read": ["get_price"], **over_stdio(orders)}})
    assert not [each for each in mistakes(builder.config) if each.keys[0] == "mcp_servers"]
    assert list(builder.offered()) == [f"{name}_get_price", f"{name}_place_order"]
    assert builder.text(f"{name}_get_price", item="tea") == "tea costs $4.50"


def test_an_act_that_hangs_is_unsure(builder, orders):
    with over_http(orders) as server:
        open_shop(builder, url=server["url"])
        assert "headers in mcp_servers.shop" in builder.refusal("shop_get_price", item="tea")
        open_shop(builder, **server, timeout="4s")
        assert builder.use("shop_place_order", item="hang", approved=True).unsure
        assert builder.text("shop_get_price", item="tea") == "tea costs $4.50"
    assert orders.read_text() == "1 hang\n"


@pytest.mark.parametrize(
    ("server", "words"),
    [
        ({"command": "no-such-server"}, "No such file"),
        ({"command": ["sh", "-c", "echo bad key $KEY >&2"], "env": {"KEY": KEY}}, "said: bad key [secret]"),
        ({"command": ["sh", "-c", "cat > /dev/null; true"], "timeout": "1s"}, "within 1 seconds"),
    ],
)
def test_a_server_that_does_not_start_is_a_tool_error(builder, server, words):
    open_shop(builder, **server)
    assert not builder.offered()
    assert words in builder.refusal("shop_place_order", item="tea", approved=True)
    with pytest.raises(ToolError, match=re.escape(words)):
        builder.run(probe_server(builder.config, "shop"))


def test_a_server_that_dies_for_good_is_a_problem_until_it_is_back(builder, orders, tmp_path):
    server, broken = over_stdio(orders), tmp_path / "broken"
    guard = 'if [ -e "$0" ]; then echo cannot parse Acme Ltd >&2; else exec "$@"; fi'
    open_shop(builder, **server | {"command": ["sh", "-c", guard, str(broken), *server["command"]]})
    builder.use("shop_place_order", item="crash", approved=True)
    broken.touch()
    assert "Acme Ltd" in builder.refusal("shop_get_price", item="tea")
    assert "shop_get_price" in builder.offered()
    notice = "The MCP server shop is not available. Check command and env in mcp_servers.shop."
    assert builder.toolbox.problems == {"shop": notice}

    broken.unlink()
    builder.text("shop_get_price", item="tea")
    assert builder.toolbox.problems == {"shop": ""}


def test_names_fit_both_providers_and_stay_apart():
    names = {name_for("shop", tool) for tool in ("a.b", "a/b", "a_b", "下单", "查价", "x" * 80, "x" * 81)}
    assert len(names) == 7
    assert all(re.fullmatch("shop_[A-Za-z0-9_-]{1,59}", name) for name in names)
