import pytest

from config.loading.mistakes import ConfigError
from tests.engine.rig import config_for


@pytest.mark.parametrize(
    ("speech", "told"),
    [
        ({"model": "gpt-transcribe"}, "speech.api_key is missing"),
        ({"provider": "local", "base_url": "http://127.0.0.1:1"}, "only for an endpoint"),
        ({"provider": "local", "language": "Chinese"}, "such as en or zh"),
    ],
)
def test_a_mistake_is_named(tmp_path, speech, told):
    with pytest.raises(ConfigError, match=told):
        config_for(tmp_path, speech=speech)


def test_a_local_model_is_a_folder_beside_the_config_or_else_a_name(tmp_path):
    def model(**given):
        return config_for(tmp_path, speech={"provider": "local", **given}).speech.model

    (tmp_path / "mine").mkdir()
    assert [model(), model(model="base"), model(model="mine")] == ["small", "base", str(tmp_path / "mine")]
