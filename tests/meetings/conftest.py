import pytest

from config.loading.load import load
from tests.meetings.table import Table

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

    def configured(more="", files=None, without=""):
        for name, content in {"passto.yaml": CONFIG.replace(without, "") + more, **(files or {})}.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return load(tmp_path / "passto.yaml")

    return configured


@pytest.fixture
def table(configured):
    return Table(configured())
