import os
import re
from itertools import repeat

import pytest
import yaml
from click.testing import CliRunner

from passto.cli import main
from passto.rehearsal.models_api import ModelApi
from passto.rehearsal.telegram import Telegram
from protocol.team import ENGLISH
from store.store import Store
from tests.servers import RedisServer

GROUP, OPERATOR = -1001000000001, 41
KEY = "key-of-the-model"


class Patient:
    """A healthy team's config and surroundings, for a test to plant one fault in."""

    def __init__(self, path, telegram, model, redis_url):
        self.path, self.telegram, self.model, self.store = path, telegram, model, Store(redis_url)
        self.agents = {
            name: {"token": telegram.add_bot(name, name == "router").token, "groups": [GROUP], "tools": []}
            for name in ("router", "brain", "builder")
        }
        self.main = {"model": "claude-sonnet-5-6", "api_key": KEY, "base_url": model.url}
        self.settings = {
            "redis_url": redis_url,
            "operators": [OPERATOR],
            "telegram": {"api_root": telegram.url},
            "models": {"main": self.main},
            "agents": self.agents,
        }
        with self.store.transaction() as tx:
            self.store.operators.reach(tx, OPERATOR, ENGLISH)

    def run(self, *flags, typed=""):
        self.path.write_text(yaml.safe_dump(self.settings, sort_keys=False))
        words = ["doctor", "--config", str(self.path), *flags]
        result = CliRunner().invoke(main, words, input=typed, catch_exceptions=False)
        assert not any(secret in result.output for secret in ("stand-in-", KEY, "hunter2"))
        return result

    def examine(self, *flags):
        """Each line that is not ok, joined to its fix."""
        result = self.run(*flags)
        self.output = result.stdout
        faults = re.findall(r"^(?:FAIL|warn) .*", re.sub(r"\n +Fix:", " Fix:", self.output), re.MULTILINE)
        assert result.exit_code == any(fault.startswith("FAIL") for fault in faults)
        return faults

    def shows(self, *patterns, flags=()):
        faults = self.examine(*flags)
        assert len(faults) == len(patterns), self.output
        assert all(map(re.search, patterns, faults)), self.output


@pytest.fixture(scope="session")
def redis_urls(tmp_path_factory):
    """A durable server, as the doctor finds fault with any other."""
    with RedisServer(tmp_path_factory.mktemp("redis")) as server:
        yield repeat(server.url)


@pytest.fixture
def patient(tmp_path, redis_url, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # The log's set-up and its scrubber would outlast the test.
    monkeypatch.setattr("passto.logs.setup", lambda level: None)
    monkeypatch.setattr("passto.logs._process.scrub", str)
    for name in [name for name in os.environ if name.upper().endswith("_PROXY")]:
        monkeypatch.delenv(name)
    with Telegram() as telegram, ModelApi(lambda call: {"ok": True}) as model:
        patient = Patient(tmp_path / "passto.yaml", telegram, model, redis_url)
        yield patient
        patient.store.close()
