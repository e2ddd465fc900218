import pytest

from config.runtime.secret_shapes import scrub_shapes
from config.runtime.secrets import scrub

FOREIGN = "987654321:AA" + "k_-9" * 8 + "k"


@pytest.fixture
def config(folder):
    headers = {
        "Authorization": "Bearer gateway-pass",
        "X-Relay": "r3lay-value",
        "X-Team": "marketing",
        "anthropic-version": "2023-06-01",
        "HTTP-Referer": "https://example.org",
    }
    folder.write("ALL_PROXY=ann:from-dotenv@127.0.0.1:1\n", ".env")
    changes = {
        "redis_url": "redis://:p%40ss-word@127.0.0.1",
        "telegram.proxy": "socks5://ann:cat@127.0.0.1:1",
        "models.main.headers": headers,
        "models.local": {"model": "m", "base_url": "http://127.0.0.1", "api_key": "lm-studio"},
    }
    return folder.set(changes).load()


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("/bot{router}/getMe", "/bot[secret]/getMe"),
        ("/bot111111111%3A{half}/getMe", "/bot[secret]/getMe"),
        ("只有{half}。", "只有[secret]。"),
        ("{key} and {key}", "[secret] and [secret]"),
        ("?key=sk-ant-api03-Zq81%2B%2F%3DLm", "?key=[secret]"),
        (f"令牌{FOREIGN}好", "令牌[secret]好"),
        ("gateway-pass, r3lay-value", "[secret], [secret]"),
        ("p%40ss-word is p@ss-word", "[secret] is [secret]"),
        ("a cat on socks5://ann:cat@127.0.0.1:1", "a cat on socks5://ann:[secret]@127.0.0.1:1"),
        ("from-dotenv", "[secret]"),
    ],
)
def test_secrets_go(folder, config, text, left):
    secrets = {"router": folder.router_token, "half": folder.router_token.split(":")[1], "key": folder.key}
    assert scrub(config, text.format(**secrets)) == left


@pytest.mark.parametrize(
    "text",
    [
        "marketing meets on 2023-06-01, see https://example.org",
        "connect to postgres://user:password@db.example.org/app with lm-studio",
        "1700000000:9e107d9d372bb6826bd81d3542a419d6",
        "1700000000:123e4567-e89b-12d3-a456-426614174000",
        "1700000000:2fd4e1c67a2d28fced849ee1bb76e7391b93eb12",
    ],
)
def test_innocent_text_stays(config, text):
    assert scrub(config, text) == text


@pytest.mark.parametrize(
    ("text", "left"),
    [
        (f"POST /bot{FOREIGN}/getMe", "POST /bot[secret]/getMe"),
        ("redis://:a@b@127.0.0.1:6379/0", "redis://:[secret]@127.0.0.1:6379/0"),
        ("unix:///r.sock?password=abc&db=1", "unix:///r.sock?password=[secret]&db=1"),
        ("http://127.0.0.1:80/ann@example.org", "http://127.0.0.1:80/ann@example.org"),
    ],
)
def test_shapes(text, left):
    assert scrub_shapes(text) == left
