import os
from unittest.mock import patch

import pytest

from config.mistakes import ConfigError
from passto.demo.player import play
from passto.demo.stage_config import GROUP, write_config
from passto.demo.troupe import troupe_in
from passto.rehearsal.models_api import Call
from passto.rehearsal.telegram import MEMBER, Telegram

SCRIPT = "http://127.0.0.1:1"
THEIRS = """\
redis_url: ${THEIR_REDIS}
data_dir: their-data
operators: [7]
http: {listen: "127.0.0.1:8481"}
telegram: {api_root: "http://their-telegram.invalid"}
limits: {task_budget: 0.25}
mcp_servers:
  shop: {command: [their-server]}
models:
  main: {model: claude-sonnet-5-6, api_key: "${THEIR_KEY}", headers: {X-Team: their-header}}
  other: {model: claude-sonnet-5-6, api_key: their-second-key}
agents:
  boss: {role: router, token: "123456:their-token", groups: [-5]}
  brain: {token: "${THEIR_TOKEN}", instructions_file: brain.md, aliases: [大脑]}
  builder: {tools: "files, shop", instructions: "Write $${HOME} in scripts."}
groups:
  ${THEIR_GROUP}: {gate: direct, allow_from: [7], policies: ads.md}
"""


@pytest.fixture
def rehearse(tmp_path, monkeypatch):
    """Gives the stage's config, and its text on disk."""
    theirs, ours = tmp_path / "their team", tmp_path / "stage"
    for folder in (theirs / "passto-seats", ours):
        folder.mkdir(parents=True)
    (theirs / "brain.md").write_text("Think small.")
    (theirs / "ads.md").write_text("7. No health claims.")
    (theirs / "passto-seats" / "cfo.yaml").write_text(
        "remit: You answer for cash.\nmodel: other\njoins: [explore]"
    )
    monkeypatch.chdir(tmp_path)

    def rehearsed(text=THEIRS, *, encoding="utf-8", env="", real_models=False):
        (theirs / "team.yaml").write_text(text, encoding)
        (theirs / ".env").write_text(env)
        troupe = troupe_in(theirs.relative_to(tmp_path) / "team.yaml", real_models=real_models)
        with Telegram() as telegram:
            config = write_config(ours / "passto.yaml", troupe, telegram, SCRIPT, None)
        return config, (ours / "passto.yaml").read_text()

    with patch.dict(os.environ):
        yield rehearsed


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_teams_own_parts_are_taken(rehearse, encoding):
    config, _ = rehearse(THEIRS.replace("\n", "\r\n"), encoding=encoding)
    brain, builder = config.agents["brain"], config.agents["builder"]
    assert (config.router, brain.instructions, brain.aliases) == ("boss", "Think small.", ("大脑",))
    assert builder.instructions == "Write ${HOME} in scripts."
    assert (config.limits.task_budget, config.groups[GROUP].gate) == (0.25, "direct")
    assert config.library.seats["cfo"].joins == ("explore",)
    assert config.library.policies[GROUP].clauses == {"ads 7": "No health claims."}


def test_nothing_that_reaches_outside_is_taken(rehearse, tmp_path):
    config, written = rehearse(
        env="THEIR_KEY=their-key\nTHEIR_TOKEN=654321:their-token\nTHEIR_REDIS=their-redis"
    )
    assert "their-" not in written + str(os.environ)
    assert (config.redis_url, config.http, config.operators) == (None, None, (MEMBER,))
    assert config.data_dir.is_relative_to(tmp_path.resolve() / "stage")
    assert (list(config.mcp_servers), config.agents["builder"].tools) == (["mail"], ("files", "mail"))
    assert {model.base_url for model in config.models.values()} == {SCRIPT}
    assert config.groups[GROUP].allow_from == ()


def test_real_models_are_taken_when_asked_for_and_no_key_is_written(rehearse):
    config, written = rehearse(env="THEIR_KEY=their-key", real_models=True)
    keys = {name: model.api_key.get_secret_value() for name, model in config.models.items()}
    assert keys == {"main": "their-key", "other": "their-second-key"}
    assert config.models["main"].headers["X-Team"].get_secret_value() == "their-header"
    assert "their-" not in written


def test_the_script_cites_a_teams_own_clause(rehearse):
    config, _ = rehearse()
    schema = {"properties": dict.fromkeys(("position", "points", "clauses", "changes"))}
    request = {
        "model": config.models["other"].model,
        "system": config.library.seats["cro"].remit,
        "messages": [{"role": "user", "content": "<policy>\n[ads 7] No health claims.\n</policy>"}],
        "output_config": {"format": {"schema": schema}},
    }
    assert play(config, Call("anthropic", request, {}))["clauses"] == ["ads 7"]


@pytest.mark.parametrize(
    ("written", "mistyped", "told"),
    [
        ("aliases", "alias", "team.yaml:14: agents.brain.alias is not a setting"),
        ("role: router", "role: ruoter", 'team.yaml: agents.boss.role is "ruoter"'),
        ("brain.md", "brian.md", "team.yaml: agents.brain.instructions_file"),
        ("ads.md", "adds.md", "team.yaml: the first group's policies"),
        ("0.25", '"${BUDGET}"', "team.yaml needs BUDGET"),
        ("agents:\n", "agents:\n  solo: yes\n", "team.yaml: agents needs an entry"),
    ],
)
def test_a_mistake_is_told_in_the_teams_own_terms(rehearse, written, mistyped, told):
    with pytest.raises(ConfigError) as refusal:
        rehearse(THEIRS.replace(written, mistyped))
    assert str(refusal.value).startswith(told)
