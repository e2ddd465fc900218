import os

import pytest

from config.loading.load import read
from config.loading.mistakes import ConfigError
from config.loading.sources import Sources
from passto.demo.player import play
from passto.demo.script import scenes_in, words_in
from passto.demo.stage_config import GROUP, write_config
from passto.demo.troupe import troupe_in
from passto.rehearsal.models_api import Call
from passto.rehearsal.telegram import MEMBER, Telegram
from protocol.core.forms import schema_of
from protocol.meetings.council.reform import Draft
from protocol.memory.errands import Comparison
from protocol.team import ENGLISH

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
    """Gives the stage's files, and the text of its config on disk."""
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
            files = write_config(ours / "passto.yaml", troupe, telegram, SCRIPT, None)
        return files, (ours / "passto.yaml").read_text()

    return rehearsed


def asked(files, system, prompt, schema):
    request = {
        "model": files.current.models["other"].model,
        "system": system,
        "messages": [{"role": "user", "content": prompt}],
        "output_config": {"format": {"schema": schema}},
    }
    return play(files, Call("messages", request, {}))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_teams_own_parts_are_taken(rehearse, encoding):
    config = rehearse(THEIRS.replace("\n", "\r\n"), encoding=encoding)[0].current
    brain, builder = config.agents["brain"], config.agents["builder"]
    assert (config.router, brain.instructions, brain.aliases) == ("boss", "Think small.", ("大脑",))
    assert builder.instructions == "Write ${HOME} in scripts."
    assert (config.limits.task_budget, config.groups[GROUP].gate) == (0.25, "direct")
    assert config.library.seats["cfo"].joins == ("explore",)
    assert config.library.policies[GROUP].clauses == {"ads 7": "No health claims."}


def test_nothing_that_reaches_outside_is_taken(rehearse, tmp_path):
    files, written = rehearse(
        env="THEIR_KEY=their-key\nTHEIR_TOKEN=654321:their-token\nTHEIR_REDIS=their-redis"
    )
    config = files.current
    assert "their-" not in written + str(os.environ) + str(files.secrets)
    assert (config.redis_url, config.http, config.operators) == (None, None, (MEMBER,))
    assert config.data_dir.is_relative_to(tmp_path.resolve() / "stage")
    assert (list(config.mcp_servers), config.agents["builder"].tools) == (["mail"], ("files", "mail"))
    assert {model.base_url for model in config.models.values()} == {SCRIPT}
    assert config.groups[GROUP].allow_from == ()


def test_a_part_that_is_left_out_needs_no_variable_however_it_is_written(rehearse):
    text = THEIRS.replace("brain: {token:", "brain: &base {Token:").replace(
        "builder: {", "builder: {<<: [*base], "
    )
    text = text.replace(', instructions: "Write $${HOME} in scripts."', "").replace(", aliases: [大脑]", "")
    text = text.replace("allow_from: [7]", 'allow-from: "${WHO}"') + '  -6: {industry: "${TRADE}"}\n'
    assert rehearse(text)[0].current.agents["builder"].instructions == "Think small."


def test_real_models_are_taken_when_asked_for_and_only_the_daemon_gets_a_key(rehearse, tmp_path, monkeypatch):
    files, written = rehearse(env="THEIR_KEY=their-key", real_models=True)
    assert "their-" not in str(os.environ)
    for name, secret in files.secrets.items():
        monkeypatch.setenv(name, secret)
    config = read(tmp_path / "stage" / "passto.yaml", tmp_path, Sources()).config
    keys = {name: model.api_key.get_secret_value() for name, model in config.models.items()}
    assert keys == {"main": "their-key", "other": "their-second-key"}
    assert config.models["main"].headers["X-Team"].get_secret_value() == "their-header"
    assert "their-" not in written


def test_a_secret_of_the_wrong_form_is_refused_unquoted(rehearse):
    with pytest.raises(
        ConfigError, match=r"^team.yaml: models.other.proxy is not valid. Use http"
    ) as refusal:
        rehearse(THEIRS.replace("api_key: their", "proxy: their"), env="THEIR_KEY=k", real_models=True)
    assert "their-" not in str(refusal.value)


def test_the_script_cites_a_teams_own_clause(rehearse):
    files, _ = rehearse()
    schema = {"properties": dict.fromkeys(("position", "points", "clauses", "changes"))}
    remit = files.current.library.seats["cro"].remit
    assert asked(files, remit, "<policy>\n[ads 7] No health claims.\n</policy>", schema)["clauses"] == [
        "ads 7"
    ]


@pytest.mark.parametrize("form", [Comparison, Draft])
def test_the_script_answers_what_is_asked_outside_a_task_or_a_meeting(rehearse, form):
    form.model_validate(asked(rehearse()[0], "", '<seat label="CRO" right="0" wrong="3">', schema_of(form)))


def test_a_seats_folder_may_come_during_the_run(rehearse, tmp_path):
    seats = tmp_path / "their team" / "passto-seats"
    later = seats.rename(tmp_path / "later")
    files, _ = rehearse()
    assert "cfo" not in files.current.library.seats
    later.rename(seats)
    assert (files.mistake(), files.current.library.seats["cfo"].remit) == ("", "You answer for cash.")


def test_a_seat_keeps_its_lines_under_a_new_remit_and_under_the_old(rehearse, tmp_path):
    files, _ = rehearse()
    scene, old = scenes_in(ENGLISH)["hearing"], files.current.library.seats["cro"].remit
    cue = next(cue for cue in scene.cues if cue.by == "cro")
    (tmp_path / "their team" / "passto-seats" / "cro.yaml").write_text("remit: You answer for the law.")
    prompt = f"<request>\n{scene.subject}\n</request>\n<policy>\n[claims 2]\n</policy>"
    new, kept, other = (
        asked(files, f"You are CRO.\n\n{remit}\n\nStandards", prompt, {"properties": cue.answer})["position"]
        for remit in ("You answer for the law.", old, "You answer for the law. And for tax.")
    )
    assert (new, kept) == (cue.answer["position"],) * 2
    assert other == words_in(ENGLISH)("unscripted")


@pytest.mark.parametrize(
    ("written", "mistyped", "told"),
    [
        ("aliases", "alias", "team.yaml:14: agents.brain.alias is not a setting"),
        ("role: router", "role: ruoter", 'team.yaml: agents.boss.role is "ruoter"'),
        ("brain.md", "brian.md", "team.yaml: agents.brain.instructions_file"),
        ("ads.md", "adds.md", "team.yaml: the first group's policies"),
        ("0.25", '"${BUDGET}"', "team.yaml:6: limits.task_budget needs BUDGET"),
        ('"files, shop"', "{files: shop}", "team.yaml: agents.builder.tools"),
        ("agents:\n", "agents:\n  solo: yes\n", "team.yaml: agents needs an entry"),
    ],
)
def test_a_mistake_is_told_in_the_teams_own_terms(rehearse, written, mistyped, told):
    with pytest.raises(ConfigError) as refusal:
        rehearse(THEIRS.replace(written, mistyped))
    assert str(refusal.value).startswith(told)
