import json
import os

import pytest
from click.testing import CliRunner

from passto import logs
from passto.cli import main


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Imports a config, given as data or as the file's bytes, into tmp_path/team."""
    for name in list(os.environ):
        if name.endswith(("_TOKEN", "_API_KEY")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr(logs, "setup", lambda level: None)  # it would keep the runner's closed stream
    monkeypatch.chdir(tmp_path)

    def run(config, *flags, files=None):
        content = config if isinstance(config, bytes) else json.dumps(config).encode()
        for name, text in {"openclaw.json": content, **(files or {})}.items():
            path = tmp_path / ".openclaw" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text if isinstance(text, bytes) else text.encode())
        arguments = ["import-openclaw", ".openclaw/openclaw.json", "--output", "team", *flags]
        return CliRunner().invoke(main, arguments, catch_exceptions=False)

    return run
