import os

import pytest

from passto.rehearsal.telegram import Telegram


@pytest.fixture(autouse=True)
def _new_user(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in list(os.environ):
        if name.upper().endswith(("_PROXY", "_TOKEN", "_API_KEY")) or name.startswith("PASSTO_"):
            monkeypatch.delenv(name)


@pytest.fixture
def telegram():
    with Telegram() as telegram:
        for name in ("router", "brain", "builder"):
            telegram.add_bot(name)
        yield telegram
