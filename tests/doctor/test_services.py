import sys
from dataclasses import replace

import pytest
import redis

from passto.doctor.storage import judge
from passto.rehearsal.images_api import ImagesApi
from passto.rehearsal.models_api import Error
from passto.rehearsal.search_api import Result, SearchApi
from store.connection import FORMAT_KEY
from store.errors import StoreError
from store.health import examine
from store.server import is_listening, socket_url
from tests.doctor.conftest import KEY
from tests.servers import RedisServer

SHOP = """
import json, sys
for line in sys.stdin:
    asked = json.loads(line)
    reply = {"error": {"code": -32601, "message": "no such method"}}
    if asked["method"] == "initialize":
        about = {"capabilities": {"tools": {}}, "serverInfo": {"name": "shop", "version": "1"}}
        reply = {"result": about | {"protocolVersion": asked["params"]["protocolVersion"]}}
    elif asked["method"] == "tools/list":
        reply = {"result": {"tools": [{"name": "price", "inputSchema": {"type": "object"}}]}}
    if "id" in asked:
        print(json.dumps({"jsonrpc": "2.0", "id": asked["id"]} | reply), flush=True)
"""


@pytest.fixture
def server(patient, tmp_path):
    """One of its own, since its settings are changed."""
    with RedisServer(tmp_path / "outside") as server, redis.Redis.from_url(server.url) as client:
        patient.settings["redis_url"] = server.url
        client.hset("passto:operators:reachable", "41", "en")
        yield client


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("CONFIG SET appendonly no", "warn  redis: appendonly is off.*`appendonly yes`"),
        ("CONFIG SET appendfsync everysec", "warn  redis: appendfsync is everysec.*`appendfsync always`"),
        ("CONFIG SET maxmemory-policy allkeys-lru", "warn  redis: .*`maxmemory-policy noeviction`"),
        ("CONFIG SET maxmemory-policy volatile-lru maxmemory 1gb", "FAIL  redis: maxmemory-policy is"),
        ("ACL SETUSER default -config", "warn  redis: It refuses CONFIG"),
        ("ACL SETUSER default -config -info", "warn  redis: It refuses CONFIG or INFO"),
        ("CONFIG SET requirepass hunter2", "FAIL  redis: .*redis_url"),
        (f"SET {FORMAT_KEY} 99", "FAIL  redis: The stored data has format 99.*Upgrade PassTo"),
        (f"SET {FORMAT_KEY} 0", "FAIL  redis: A restore .*`passto restore`"),
    ],
)
def test_a_fault_of_the_server(patient, server, command, said):
    server.execute_command(*command.split())
    patient.shows(said)


@pytest.mark.parametrize(
    ("fault", "said"),
    [
        ({"product": "Redis", "version": "6.0.16"}, "Upgrade to Redis 6.2"),
        ({"is_cluster": True}, "a single server"),
        ({"is_replica": True}, "the primary"),
        ({"write_failed": True}, "Free some space"),
    ],
)
def test_a_server_that_cannot_be_used(redis_url, fault, said):
    _, finding = judge(replace(examine(redis_url), **fault))
    assert finding.level == "FAIL"
    assert said in finding.fix


def test_a_server_that_is_down(patient, tmp_path):
    patient.settings["redis_url"] = socket_url(tmp_path / "none")
    patient.shows("FAIL  redis: .*Check redis_url")


def test_the_embedded_server_runs_only_for_the_check(patient, tmp_path):
    patient.settings |= {"redis_url": "", "data_dir": "data"}
    patient.shows("warn  operators: 41 cannot be told anything yet.*send /start")
    assert "keeps every write on disk" in patient.output
    assert not is_listening(tmp_path / "data")


@pytest.mark.parametrize(
    ("reply", "said"),
    [
        (Error(401, f"{KEY} is wrong"), "FAIL  models.main: .*401.*Fix: Check models.main.api_key"),
        (Error(404, "no such model"), "FAIL  models.main: .*no such model.*Fix: Check model, provider"),
        (Error(529, headers={"retry-after": "0"}), "FAIL  models.main: .*529.*Fix: Check the network"),
        (Error(403, "Request not allowed"), "FAIL  models.main: .*Fix: .*region. Set models.main.proxy"),
        ("Hello!", "warn  models.main: .*not with the JSON"),
    ],
)
def test_a_fault_of_the_model(patient, reply, said):
    patient.model.script = lambda call: reply
    patient.shows(said)


def test_a_model_that_refuses_tools_is_a_warning(patient):
    patient.agents["builder"]["tools"] = ["files"]
    patient.model.script = lambda call: Error(400, "Invalid parameter") if call.tools else {"ok": True}
    patient.shows("warn  models.main: .*refuses tools.*Fix: Choose a model that calls tools")


@pytest.mark.parametrize(
    ("broken", "said"),
    [("claude-sonnet-5-6", "FAIL  models.main"), ("claude-haiku-5-5", "warn  models.spare")],
)
def test_a_fallback_hides_no_fault_and_is_optional(patient, broken, said):
    patient.settings["models"]["spare"] = patient.main | {"model": "claude-haiku-5-5"}
    patient.main["fallback"] = "spare"
    patient.model.script = lambda call: Error(401) if call.model == broken else {"ok": True}
    patient.shows(said)


def test_the_routers_own_model_is_tried_too(patient):
    patient.settings["models"]["chair"] = patient.main | {"model": "claude-haiku-5-5"}
    patient.agents["router"]["model"] = "chair"
    patient.model.script = lambda call: Error(401) if "haiku" in call.model else {"ok": True}
    patient.shows("warn  models.chair")


def test_a_missing_sandbox_is_a_warning(patient, monkeypatch):
    monkeypatch.setattr("passto.doctor.tools.sandbox_problem", lambda config: "shell is off: use Linux.")
    patient.agents["builder"]["tools"] = ["shell"]
    patient.shows("warn  sandbox: shell is off")


def test_the_sandboxs_first_download_is_offered_and_a_failed_one_is_named(patient, monkeypatch):
    installed = []

    def prepare(settings):
        if "fmpeg" in settings.packages:
            raise StoreError("Could not install: no fmpeg.")
        installed.append(settings.packages)

    monkeypatch.setattr("passto.doctor.tools.sandbox_problem", lambda config: None)
    monkeypatch.setattr("workers.tools.programs.is_prepared", lambda settings: settings.packages in installed)
    monkeypatch.setattr("workers.tools.programs.prepare", prepare)
    patient.agents["builder"]["tools"] = ["shell"]
    patient.settings["sandbox"] = {"packages": ["fmpeg"]}
    patient.shows("FAIL  sandbox: .*no fmpeg", "warn  sandbox: .*doctor --install", flags=["--install"])
    patient.settings["sandbox"] = {"packages": ["ffmpeg"]}
    patient.shows("warn  sandbox: .*doctor --install")
    patient.shows(flags=["--install"])
    assert installed == [("ffmpeg",)]


def test_search_and_images_are_tried_and_no_picture_is_made(patient):
    with SearchApi(Result("Telegram", "https://example.com", "")) as search, ImagesApi() as images:
        patient.agents["builder"]["tools"] = ["search", "images"]
        patient.settings["search"] = {"provider": "searxng", "url": search.url}
        patient.settings["images"] = {"model": "m", "price": 1, "base_url": images.url, "api_key": images.key}
        patient.shows()
        search.formats, images.key = ["html"], "another"
        patient.shows("warn  search: .*Add json to search.formats", "warn  images: .*Check images.api_key")
    assert not images.requests


def test_an_mcp_server_that_does_not_start_is_a_warning(patient, tmp_path):
    (tmp_path / "shop.py").write_text(SHOP)
    patient.agents["builder"]["tools"] = ["shop", "gone"]
    patient.settings["mcp_servers"] = {
        "shop": {"command": [sys.executable, str(tmp_path / "shop.py")]},
        "gone": {"command": [str(tmp_path / "gone")]},
    }
    patient.shows("warn  mcp_servers.gone: ")
    assert "ok    mcp_servers.shop: It offers 1 tool." in patient.output
