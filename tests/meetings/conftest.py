from contextlib import closing

import pytest

from config.loading.load import load
from tests.meetings.table import Table, write

CONFIG = """\
models:
  main: {model: claude-sonnet-5-6, api_key: key}
  other: {model: claude-sonnet-5-6, api_key: key}
agents:
  router: {token: "1:a", group_policy: open}
  brain: {token: "2:b", group_policy: open, model: main}
  builder: {token: "3:c", group_policy: open, model: main}
"""


@pytest.fixture
def configured(tmp_path):
    """Loads a config with more lines, beside files given by their paths."""

    def configured(more="", files=None):
        write(tmp_path, {"passto.yaml": CONFIG + more, **(files or {})})
        return load(tmp_path / "passto.yaml")

    return configured


@pytest.fixture
def table(redis_url, tmp_path):
    with closing(Table(redis_url, tmp_path)) as table:
        yield table
