import copy
import os

import pytest
import yaml

from config.loading.load import load
from config.loading.mistakes import ConfigError
from config.runtime.proxy import PROXY_VARIABLES


class Folder:
    """A config folder, and a small valid config to change and save in it."""

    router_token = "111111111:AA" + "r0uter".ljust(33, "x")
    brain_token = "222222222:AA" + "bra1n".ljust(33, "y")
    key = "sk-ant-api03-Zq81+/=Lm"

    def __init__(self, path):
        self.path = path
        self.file = path / "passto.yaml"
        self.data = {
            "operators": [41],
            "models": {"main": {"model": "claude-sonnet-5-6", "api_key": self.key}},
            "agents": {
                "router": {"token": self.router_token, "groups": [-100]},
                "brain": {"token": self.brain_token, "group_policy": "open"},
            },
        }

    def set(self, changes):
        """Changes dotted keys and saves. None removes a key."""
        for dotted, value in changes.items():
            *parents, key = dotted.split(".")
            section = self.data
            for parent in parents:
                section = section.setdefault(parent, {})
            if value is None:
                section.pop(key, None)
            else:
                section[key] = copy.deepcopy(value)
        self.file.write_text(self.text, encoding="utf-8")
        return self

    @property
    def text(self):
        return yaml.safe_dump(self.data, sort_keys=False, allow_unicode=True)

    def write(self, content, name="passto.yaml"):
        (self.path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return self

    def append(self, text):
        """Adds lines after the config's 14."""
        return self.write(self.text + text)

    def load(self):
        return load(self.file)

    def error(self):
        with pytest.raises(ConfigError) as raised:
            self.load()
        return str(raised.value)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    for name in PROXY_VARIABLES:
        for spelling in (name, name.lower()):
            monkeypatch.setenv(spelling, "")  # so that what a test exports is undone
            monkeypatch.delenv(spelling)
    for name in [name for name in os.environ if name.endswith(("_TOKEN", "_API_KEY"))]:
        monkeypatch.delenv(name)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "config").mkdir()
    return Folder(tmp_path / "config").set({})
