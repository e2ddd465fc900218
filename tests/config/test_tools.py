import pytest

from config.loading.live import LiveConfig
from config.runtime.secrets import scrub


def test_tools_default_by_role_and_an_empty_list_means_none(folder):
    changes = {"agents.maker.role": "builder", "agents.builder.tools": [], "agents.renderer.tools": "Search"}
    agents = folder.set(changes).load().agents
    assert {name: agent.tools for name, agent in agents.items()} == {
        "router": (),
        "brain": ("files", "fetch", "history", "schedules"),
        "maker": ("files", "fetch", "shell", "history"),
        "builder": (),
        "renderer": ("search",),
    }


def test_an_older_server_keeps_its_name_and_goes_to_nobody_by_default(folder):
    config = folder.set({"mcp_servers.schedules.command": "a"}).load()
    assert (*config.mcp_servers, "schedules" in config.agents["brain"].tools) == ("schedules", False)


def test_images_join_the_default_tools_and_an_older_server_keeps_that_name(folder):
    assert folder.set({"mcp_servers.images.command": "a"}).load().mcp_servers.keys() == {"images"}
    images = {"model": "m", "price": 0.04, "api_key": "key-of-images"}
    assert "Choose another name" in folder.set({"images": images}).error()
    team = {"agents.renderer.about": "Films", "agents.builder.about": "Code", "mcp_servers": None}
    config = folder.set(team).load()
    assert [name for name, agent in config.agents.items() if "images" in agent.tools] == [
        "renderer",
        "builder",
    ]
    assert scrub(config, "key-of-images") == "[secret]"


def test_values_are_read_as_people_type_them(folder):
    config = folder.append(
        "mcpServers: {Shop: {command: python 'my shop.py', read: get_price}}\n"
        "fetch: {allow: [Wiki.LAN., 198.18.0.1/15, '::1']}\n"
        "groups: {-100: {context: off}}\n"
        "http: {}\n"
    ).load()
    assert config.mcp_servers["shop"].command == ("python", "my shop.py")
    assert config.mcp_servers["shop"].cwd == folder.path
    assert config.fetch.allow == ("wiki.lan", "198.18.0.0/15", "::1/128")
    assert not config.groups[-100].context
    assert config.http.listen == "127.0.0.1:8480"


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"agents.brain.tools": ["shel"]}, 'has "shel". Use files, shell, fetch, search,'),
        ({"mcp_servers.shop.read": ["a"]}, "has no command or url"),
        ({"mcp_servers.shop": {"command": "a", "url": "http://127.0.0.1"}}, "has both"),
        ({"mcp_servers.files.command": "a"}, "Choose another name"),
        ({"mcp_servers.shop": {"url": "http://127.0.0.1", "env": {"A": "b"}}}, "takes headers"),
        ({"search.url": "http://127.0.0.1"}, "Use searxng or brave"),
        ({"search.provider": "searxng"}, "search.url is missing"),
        ({"search.provider": "Brave"}, "search.api_key is missing"),
        ({"images": {"model": "m", "price": 0.04}}, "images.api_key is missing"),
        ({"images": {"model": "m", "api_key": "k"}}, "images.price is missing"),
        ({"fetch.allow": ["http://wiki.lan"]}, "no scheme or port"),
        ({"http.listen": "8480"}, "Use host:port"),
        ({"http.listen": "localhost:65536"}, "Use host:port"),
    ],
)
def test_a_mistake_is_named(folder, changes, words):
    assert words in folder.set(changes).error()


def test_a_servers_secrets_are_scrubbed(folder):
    env = {"SHOP_KEY": "opensesame", "DB": "postgres://ann:pass-word@db", "NODE_ENV": "production"}
    web = {"url": "http://127.0.0.1/mcp?key=in-the-url", "headers": {"Authorization": "Bearer in-a-header"}}
    config = folder.set({"mcp_servers": {"shop": {"command": "a", "env": env}, "web": web}}).load()
    text = "opensesame pass-word in-the-url in-a-header production"
    assert scrub(config, text) == "[secret] " * 4 + "production"


def test_the_port_waits_for_a_restart_and_a_leaving_agent_keeps_its_server(folder):
    live = LiveConfig(folder.set({"mcp_servers.shop.command": "a", "agents.builder.tools": "shop"}).file)
    folder.set({"mcp_servers": None, "agents.builder": None, "http.listen": "127.0.0.1:1"})
    assert live.refresh().needs_restart == ("http", "agents.builder")
    assert (live.current.http, list(live.current.mcp_servers)) == (None, ["shop"])
