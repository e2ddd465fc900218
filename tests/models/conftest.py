import os

import pytest
import stamina

from config.runtime.settings import Model
from passto.rehearsal.models_api import ModelApi
from tests.models.questions import FIELDS


@pytest.fixture(autouse=True)
def no_ambient_proxy(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)


@pytest.fixture(autouse=True)
def no_waits():
    with stamina.set_testing(True, attempts=100, cap=True):
        yield


@pytest.fixture
def api():
    with ModelApi(lambda call: FIELDS) as api:
        yield api


@pytest.fixture(params=["anthropic", "openai", "responses"])
def provider(request):
    return request.param


@pytest.fixture
def model(api, provider):
    """Makes the settings of a model on the stand-in."""

    def settings(provider=provider, **changes):
        spoken = (
            {"provider": "openai", "api": provider} if provider == "responses" else {"provider": provider}
        )
        return Model(**{**spoken, "model": "big", "base_url": api.url} | changes)

    return settings
