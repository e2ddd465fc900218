import stat

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from config.loading.load import load
from config.loading.mistakes import ConfigError
from config.loading.sources import Sources
from config.loading.variables import read_env_files
from passto.setup.texts import Variable
from passto.setup.writing import write
from protocol.team import Voice

TOKEN = f"1000001:{'a' * 35}"
SECRETS = {"WRITTEN_TOKEN": TOKEN}
TEXT = st.lists(
    st.sampled_from(
        ["${HOME}", "$${", "$", "{", "}", "\\", "'", '"', "\n", "\r", "\x85", " #", ": ", "增长", "no"]
    ),
    min_size=1,
).map(lambda parts: f"a{''.join(parts)}z")


def team(token=Variable("WRITTEN_TOKEN"), **brain):  # noqa: B008
    return {
        "models": {"main": {"model": "claude-sonnet-5-6", "base_url": "http://127.0.0.1:9"}},
        "agents": {"router": {"token": token, "groups": [-100500]}, "brain": brain},
        "groups": {-100500: {"voice": Voice.SINGLE}},
    }


def test_it_writes_a_commented_config_and_a_private_env(tmp_path):
    path = tmp_path / "new/passto.yaml"
    warnings = write(
        path, team(instructions_file="a/brain.md", about=None), SECRETS, files={"a/brain.md": "Be ${brief}."}
    )

    config = load(path)
    assert config.agents["router"].token.get_secret_value() == TOKEN
    assert config.agents["brain"].instructions == "Be ${brief}."
    assert config.groups[-100500].voice is Voice.SINGLE
    assert "    # Its bot's token, from @BotFather.\n    token: ${WRITTEN_TOKEN}\n" in path.read_text()
    assert "when to pass work" not in path.read_text()
    assert stat.S_IMODE((path.parent / ".env").stat().st_mode) == 0o600
    assert sorted(each.name for each in path.parent.iterdir()) == [".env", "a", "passto.yaml"]
    assert any("operators is empty" in warning for warning in warnings)


@settings(derandomize=True, deadline=None, max_examples=40, database=None)
@given(TEXT)
@example("null")
@example("a\\")
def test_values_stay_values(tmp_path_factory, text):
    path = tmp_path_factory.mktemp("values") / "passto.yaml"
    write(path, team(about=text), SECRETS | {"ODD": text, "NEXT": "a b"})

    assert load(path).agents["brain"].about == text
    assert read_env_files([path.parent], Sources())["ODD"] == text


@pytest.mark.parametrize("name", [".env", "passto.yaml"])
def test_it_overwrites_only_when_asked(tmp_path, name):
    (tmp_path / name).write_text("mine")
    with pytest.raises(ConfigError, match="exists"):
        write(tmp_path / "passto.yaml", team(), SECRETS)
    assert {each.name: each.read_text() for each in tmp_path.iterdir()} == {name: "mine"}

    write(tmp_path / "passto.yaml", team(), SECRETS, overwrite=True)
    assert load(tmp_path / "passto.yaml").router == "router"
    assert stat.S_IMODE((tmp_path / ".env").stat().st_mode) == 0o600


def test_a_failure_halfway_puts_the_old_files_back(tmp_path):
    (tmp_path / ".env").write_text("MINE=1")
    (tmp_path / "passto.yaml").mkdir()
    with pytest.raises(ConfigError, match="cannot be written"):
        write(tmp_path / "passto.yaml", team(), SECRETS, overwrite=True)
    assert (tmp_path / ".env").read_text() == "MINE=1"


def test_settings_that_do_not_load_leave_nothing(tmp_path):
    with pytest.raises(ConfigError, match="opne"):
        write(tmp_path / "passto.yaml", team(group_policy="opne"), SECRETS)
    assert not list(tmp_path.iterdir())


def test_a_secret_may_be_left_to_fill_in(tmp_path):
    write(tmp_path / "passto.yaml", team(Variable("WRITTEN_TOKEN", stand_in=TOKEN)), {"WRITTEN_TOKEN": ""})
    assert (tmp_path / ".env").read_text().endswith("\nWRITTEN_TOKEN=\n")
