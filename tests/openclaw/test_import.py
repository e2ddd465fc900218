import json
from pathlib import Path

import pytest

from config.loading.load import load

SAMPLE = (Path(__file__).parent / "openclaw.json").read_text()
PICKS = ("--router", "aegis", "--brain", "ORACLE", "--builder", "logic")
A, B, C = (f"100000{n}:{letter * 35}" for n, letter in enumerate("abc", 1))


def telegram(more=None, **settings):
    return {"env": {"ANTHROPIC_API_KEY": "some-key"}, "channels": {"telegram": settings}} | (more or {})


def imported(result):
    assert result.exit_code == 0, result.output
    return load(Path("team/passto.yaml"))


def tokens(config):
    return {name: agent.token.get_secret_value() for name, agent in config.agents.items() if agent.token}


@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")]
)
def test_a_team_carries_over(run, tmp_path, encoding, newline):
    files = {
        "seer/SOUL.md": "Be calm.",
        "seer/AGENTS.md": "Plan ${first}.",
        "workspace-logic/SOUL.md": "Build.",
    }
    result = run(SAMPLE.replace("\n", newline).encode(encoding), *PICKS, files=files)

    config = imported(result)
    brain, builder = config.agents["brain"], config.agents["builder"]
    assert tokens(config) == {"router": A, "brain": B, "builder": C}
    assert brain.aliases == ("oracle", "先知", "seer")
    assert (brain.instructions, builder.instructions) == ("Be calm.\n\nPlan ${first}.", "Build.")
    assert config.agents["router"].model == brain.model == "claude-sonnet-5-6"
    assert config.models[brain.model].fallback == builder.model == "qwen3"
    assert config.models["qwen3"].api_key.get_secret_value() == "local-${KEY}-as-written"
    assert config.models["qwen3"].price.output == 1.2
    assert {agent.groups for agent in config.agents.values()} == {(-100500,)}
    assert (config.groups[-100500].allow_from, config.operators) == ((41, 42), (41,))
    assert (config.timezone, config.data_dir) == ("Asia/Shanghai", tmp_path / "team/data")
    for told in ("chosen with --brain", "channels.discord", "@carol", "takes its groups from"):
        assert told in result.output
    for secret in (A, B, C, "anthropic-key", "as-written", "discord-token"):
        assert secret not in result.output + Path("team/passto.yaml").read_text()


def test_roles_go_by_name_then_default_then_order(run):
    accounts = {"x": {"botToken": C}, "my-planner": {"botToken": B}, "z": {"botToken": A}}
    accounts |= {"7up": {"botToken": "4:d"}, "off": {"botToken": A, "enabled": False}}
    result = run(telegram(accounts=accounts, defaultAccount="Z"))
    assert tokens(imported(result)) == {"router": A, "brain": B, "builder": C, "agent_7up": "4:d"}
    assert "off: it is disabled" in result.output


def test_an_old_name_gives_way_to_a_role(run):
    accounts = {"brain": {"botToken": A}, "router": {"botToken": B}}
    config = imported(run(telegram(accounts=accounts), "--router", "brain", "--brain", "router"))
    assert tokens(config) == {"router": A, "brain": B}


def test_one_bot_speaks_for_the_team(run):
    files = {".env": f"TELEGRAM_BOT_TOKEN={A}", "workspace/SOUL.md": "Be kind."}
    config = imported(run(telegram(groups={"-5": {}}), files=files))
    assert tokens(config) == {"router": A}
    assert config.agents["builder"].instructions == "Be kind."
    assert config.groups[-5].voice == "single"


def test_the_older_list_of_agents_and_the_order_of_bindings(run):
    agents = {"list": [{"id": name, "model": f"ollama/{name}"} for name in ("any", "acp", "own", "late")]}
    bindings = [
        {"type": kind, "agentId": agent, "match": {"channel": "telegram", "accountId": account}}
        for kind, agent, account in [
            ("route", "any", "*"),
            ("acp", "acp", "b"),
            ("route", "own", "b"),
            ("route", "late", "b"),
        ]
    ]
    accounts = {"a": {"botToken": A}, "b": {"botToken": B}, "c": {"botToken": C}}
    config = imported(run(telegram({"agents": agents, "bindings": bindings}, accounts=accounts)))
    assert (config.agents["brain"].model, config.agents["builder"].model) == ("own", "any")


def test_secrets_come_from_files_and_variables(run, monkeypatch):
    monkeypatch.setenv("ROUTER_TOKEN", C)  # it would override a line of that name in .env
    accounts = {
        "a": {"tokenFile": "token", "botToken": "9:loses"},
        "b": {"botToken": {"source": "file", "provider": "kept", "id": "/bots/a~1b"}},
        "c": {"botToken": {"source": "env", "id": "ROUTER_TOKEN"}},
    }
    secrets = {"secrets": {"providers": {"kept": {"source": "file", "path": "kept.json"}}}}
    files = {"token": f"{A}\n", "kept.json": json.dumps({"bots": {"a/b": B}})}
    config = imported(run(telegram(secrets, accounts=accounts), files=files))
    assert tokens(config) == {"router": A, "brain": B, "builder": C}


def test_secrets_that_cannot_be_read_are_left_to_fill_in(run, tmp_path):
    (tmp_path / "real").write_text(A)
    (tmp_path / "link").symlink_to("real")
    accounts = {
        "a": {"tokenFile": "~/link", "botToken": A},
        "b": {"botToken": {"source": "exec", "provider": "vault", "id": "b"}},
        "c": {"botToken": "${NOT_SET_TOKEN}"},
    }
    vault = {"source": "exec", "command": "/usr/bin/touch", "args": [str(tmp_path / "ran")]}
    result = run(telegram({"secrets": {"providers": {"vault": vault}}}, accounts=accounts))

    assert result.exit_code == 0
    for name in ("ROUTER_TOKEN", "BRAIN_TOKEN", "BUILDER_TOKEN"):
        assert f"{name}: the bot token" in result.output
        assert f"\n{name}=\n" in Path("team/.env").read_text()
    assert not (tmp_path / "ran").exists()


def test_includes_merge_in_order(run):
    files = {
        "parts/a.json5": "{groupAllowFrom: [41], groupPolicy: 'open', groups: {$include: 'groups.json5'}}",
        "parts/groups.json5": "{'-5': {}}",
        "b.json5": "{groupAllowFrom: [42], groupPolicy: 'allowlist', botToken: '9:loses'}",
    }
    config = imported(run(telegram(botToken=A, **{"$include": ["parts/a.json5", "b.json5"]}), files=files))
    assert (tokens(config), config.groups[-5].allow_from) == ({"router": A}, (41, 42))


REFUSALS = {
    "end up with one bot's token": telegram(botToken=A, accounts={"a": {}, "b": {}}),
    "no enabled account": telegram(botToken=A, enabled=False),
    "groupPolicy is not valid. It should be 'open'": telegram(groupPolicy=A),
    "openclaw.json:2: This is not valid JSON5": f"{{\nbotToken: {A}}}".encode(),
    "holds no {…}": b"[]",
    "nests more than 20": b"[" * 22 + b"]" * 22,
    "levels deep": b"[" * 100_000,
    "larger than 256 KB": b" " * 300_000,
    "is outside": {"$include": "../other.json"},
    "Correct the $include": {"$include": "gone.json"},
    "goes in a circle": {"$include": "openclaw.json"},
    "passes 100 files": {"$include": ["empty.json"] * 100},
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_a_refusal_names_its_cause_and_writes_nothing(run, cause):
    result = run(REFUSALS[cause], files={"empty.json": "{}"})
    assert (result.exit_code, Path("team").exists()) == (2, False)
    assert cause in result.stderr
    assert A not in result.output


def test_an_unknown_account_gets_the_choices(run):
    assert "Use logic, aegis or oracle." in run(SAMPLE.encode(), "--brain", "sage").stderr


def test_a_second_import_needs_force(run):
    exits = [run(SAMPLE.encode(), *flags).exit_code for flags in [(), (), ("--force",)]]
    assert exits == [0, 2, 0]


def test_skills_are_copied_for_the_agents_that_had_them_and_notes_are_listed(run, tmp_path):
    def skill(body):
        return f"---\ndescription: Use it.\n---\n{body}"

    files = {
        "skills/quote/SKILL.md": skill("shared"),
        "skills/mail/SKILL.md": skill("off"),
        "skills/tax/SKILL.md": skill("tax"),
        "skills/tax/logo.png": b"\x89PNG\xff",
        "skills/tax/.env": "KEY=opensesame",
        "skills/broken/SKILL.md": "# Broken",
        "workspace-coder/skills/sales/quote/SKILL.md": skill("its own"),
        **{f"workspace-planner/{name}": "Notes" for name in ("MEMORY.md", "USER.md", "HEARTBEAT.md")},
    }
    names = {"router": A, "planner": B, "coder": C}
    settings = {
        "agents": {"entries": {"router": {}, "planner": {"skills": ["quote", "weather"]}, "coder": {}}},
        "bindings": [
            {"agentId": name, "match": {"channel": "telegram", "accountId": name}} for name in names
        ],
        "skills": {"entries": {"mail": {"enabled": False}, "tax": {"apiKey": "opensesame"}}},
    }
    accounts = {name: {"botToken": token} for name, token in names.items()}
    result = run(telegram(settings, accounts=accounts), files=files)
    (tmp_path / ".openclaw").rename(tmp_path / "gone")

    own = imported(result).library.skills
    bodies = {agent: [skill.body for skill in skills.values()] for agent, skills in own.items()}
    assert bodies == {"router": [], "brain": ["shared"], "builder": ["its own", "tax"]}
    assert sorted(path.name for path in Path("team/skills/tax").iterdir()) == ["SKILL.md", "logo.png"]
    assert Path("team/skills/tax/logo.png").read_bytes() == b"\x89PNG\xff"
    left = result.output.partition("Not carried over")[2]
    for told in ("MEMORY.md", "USER.md", "HEARTBEAT.md", "skill broken", "skill weather", "tax.apiKey"):
        assert told in left
    assert "opensesame" not in result.output
