import os
import re
from functools import reduce
from pathlib import Path

import pytest
from pydantic import SecretStr

from config.loading import seats
from config.loading.checks import warnings
from config.loading.load import locate
from config.runtime import settings
from config.runtime.proxy import proxy_for

ROOT = Path(__file__).parents[2]


def value_at(config, dotted):
    def step(section, key):
        return (
            section[int(key) if key[0] == "-" else key]
            if isinstance(section, dict)
            else getattr(section, key)
        )

    value = reduce(step, dotted.split("."), config)
    return value.get_secret_value() if isinstance(value, SecretStr) else value


def test_the_example_works_as_copied(folder):
    filled = {"ROUTER_TOKEN": folder.router_token, "BRAIN_TOKEN": "2:b", "BUILDER_TOKEN": "3:c"}
    env = (ROOT / "config/.env.example").read_text().replace("API_KEY=", f"API_KEY={folder.key}")
    folder.write(re.sub(r"(\w+_TOKEN)=", lambda name: name[0] + filled[name[1]], env), ".env")
    config = folder.write((ROOT / "config/passto.example.yaml").read_text()).load()
    assert [(agent.role, agent.group_policy) for agent in config.agents.values()] == [
        ("router", "allowlist"),
        ("brain", "open"),
        ("builder", "open"),
    ]
    assert [agent.token.get_secret_value() for agent in config.agents.values()] == list(filled.values())
    assert config.limits.model_dump() == settings.Limits().model_dump()
    assert config.data_dir == folder.path.parent / "data"


def test_the_example_names_what_is_left_to_fill_in(folder):
    folder.write((ROOT / "config/.env.example").read_text(), ".env")
    error = folder.write((ROOT / "config/passto.example.yaml").read_text()).error()
    assert re.findall(r"needs (\w+)", error) == ["ANTHROPIC_API_KEY", "ROUTER_TOKEN"]
    assert len(error.splitlines()) == 2


@pytest.mark.parametrize(("page", "module"), [("config", settings), ("meetings", seats)])
def test_the_docs_name_every_key(page, module):
    docs = (ROOT / f"docs/{page}.md").read_text()
    sections = [
        each for each in settings.Section.__subclasses__() if each.__module__.startswith(module.__name__)
    ]
    keys = {key for section in sections for key in section.model_fields}
    assert keys
    assert {key for key in keys if f"`{key}`" not in docs} == set()


def test_the_flag_wins_over_the_variable(monkeypatch):
    monkeypatch.setenv("PASSTO_CONFIG", "")
    assert locate(None) == Path("config/passto.yaml")
    monkeypatch.setenv("PASSTO_CONFIG", "~/a.yaml")
    assert (locate(None), locate(Path("b.yaml"))) == (Path.home() / "a.yaml", Path("b.yaml"))


@pytest.mark.parametrize(
    ("key", "written", "read"),
    [
        ("operators", "41", (41,)),
        ("operators", 41, (41,)),
        ("operators", ["41", " 42 "], (41, 42)),
        ("operators", "41, 42", (41, 42)),
        ("operators", ["${NOBODY:-}", 41], (41,)),
        ("agents.router.groups", "–100", (-100,)),
        ("agents.router.group_policy", "AllowList", "allowlist"),
        ("agents.router.group_policy", "“open”", "open"),
        ("agents.brain.role", "BRAIN", "brain"),
        ("agents.brain.aliases", ["@Planner", "军师", "no"], ("Planner", "军师", "no")),
        ("agents.brain.about", "costs $${PRICE}, $5 or $$", "costs ${PRICE}, $5 or $$"),
        ("agents.brain.token", "${NOBODY:-}", None),
        ("groups.-100.language", "ZH", "zh"),
        ("groups.-100.auto_advance", 0, 0),
        ("limits.deadline", "1h30m", 5400),
        ("limits.deadline", "${NOBODY:-2m}", 120),
        ("limits.deadline", "", 900),
        ("limits.task_budget", "$0,50", 0.5),
        ("limits.task_tokens", "200_000", 200_000),
        ("limits.storage", "1.5 GB", 1_500_000_000),
        ("timezone", "asia/shanghai", "Asia/Shanghai"),
        ("timezone", "America/New York", "America/New_York"),
        ("telegram.api_root", "http://127.0.0.1:8081/", "http://127.0.0.1:8081"),
        ("redis_url", "unix:///run/my redis.sock", "unix:///run/my redis.sock"),
        ("data_dir", "~/passto", Path.home().resolve() / "passto"),
        ("models.main.provider", "OpenAI", "openai"),
        ("models.main.model", 4.1, "4.1"),
        ("timezone", "ＵＴＣ", "UTC"),
    ],
)
def test_values_as_people_type_them(folder, key, written, read):
    assert value_at(folder.set({key: written}).load(), key) == read


def test_camel_case_is_for_settings_only(folder):
    body = {"topK": 5, "think": False, "stop": ["", "5"], "deep": {"maxTokens": None}}
    model = {"model": "m", "baseUrl": "http://127.0.0.1", "extraBody": body, "headers": {"X-myTeam": 7}}
    agent = {"groupPolicy": "open", "model": "myModel"}
    config = folder.set({"models.myModel": model, "agents.Builder": agent}).load()
    assert config.models["myModel"].extra_body == body
    assert value_at(config, "models.myModel.headers.X-myTeam") == "7"
    assert (config.agents["builder"].role, config.agents["builder"].group_policy) == ("builder", "open")


def test_anchors_merge_and_a_bare_name_is_an_agent(folder):
    groups = "groups:\n  -1: &quiet {voice: single, gate: direct}\n  -2: {gate: strict, <<: *quiet}\n"
    config = folder.append(f"  builder:\n{groups}---\n").load()
    assert (config.groups[-2].voice, config.groups[-2].gate) == ("single", "strict")
    assert config.agents["builder"].follows_router


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gbk"])
def test_files_as_editors_save_them(folder, encoding, newline):
    def saved(text):
        return text.replace("\n", newline).encode(encoding)

    folder.set({"agents.brain.about": "负责规划", "agents.brain.token": "${BRAIN_TOKEN}"})
    folder.set({"agents.brain.instructions_file": "brain.md"}).write(saved(folder.text))
    folder.write(saved(f'# 机器人\nexport BRAIN_TOKEN = "{folder.brain_token}"  # new\n'), ".env")
    brain = folder.write(saved("请用中文回答。\nKeep ${IT} short.\n"), "brain.md").load().agents["brain"]
    assert (brain.about, brain.instructions) == ("负责规划", "请用中文回答。\nKeep ${IT} short.")
    assert brain.token.get_secret_value() == folder.brain_token


@pytest.mark.parametrize(
    "about", ["é", "café", "军师", "Привет", "🚀", "a — b", "ü ß", "£5", "日本語です", "→"]
)
def test_a_little_utf_8_is_never_taken_for_another_encoding(folder, about):
    assert folder.set({"agents.brain.about": about}).load().agents["brain"].about == about


@pytest.mark.parametrize(
    ("about", "encoding"),
    [
        ("军师", "gbk"),
        ("增长", "gbk"),
        ("Müller", "cp1252"),
        ("it’s a café", "cp1252"),
        ("città più", "cp1252"),
        ("Hélène", "cp1252"),
        ("Иван Петров", "cp1251"),
    ],
)
def test_a_word_in_a_windows_code_page(folder, about, encoding):
    folder.write(folder.set({"agents.brain.about": about}).text.encode(encoding))
    assert folder.load().agents["brain"].about == about


def test_the_environment_wins_then_the_nearer_env_file(folder, monkeypatch):
    monkeypatch.setenv("FIRST", "environment")
    monkeypatch.setenv("SECOND", "")
    folder.write("FIRST=beside\nSECOND='beside'\nTHIRD=\n", ".env")
    folder.write("FIRST=working\nSECOND=working\nTHIRD=working\n", "../.env")
    config = folder.set({"agents.brain.about": "${FIRST} ${SECOND} ${THIRD}"}).load()
    assert config.agents["brain"].about == "environment beside working"
    assert "THIRD" not in os.environ


def test_a_virtual_environment_named_env_is_passed_over(folder):
    (folder.path / ".env").mkdir()
    assert folder.load().router == "router"


def test_proxies_in_the_env_file_take_effect(folder, monkeypatch):
    monkeypatch.setenv("http_proxy", "127.0.0.1:1")
    env = "https_proxy=socks5h://127.0.0.1:2\nHTTP_PROXY=http://127.0.0.1:3\nNO_PROXY=near.test\n"
    folder.write(env, ".env").load()
    assert proxy_for("https://far.test", None) == "socks5://127.0.0.1:2"
    assert proxy_for("http://far.test", None) == "http://127.0.0.1:1"
    assert proxy_for("https://near.test", None) is None
    assert proxy_for("https://near.test", SecretStr("http://127.0.0.1:4")) == "http://127.0.0.1:4"


def test_the_only_model_is_the_default_and_has_its_price(folder):
    config = folder.set({"models": {"big": {"model": "claude-opus-5-6", "api_key": "k"}}}).load()
    assert {agent.model for agent in config.agents.values()} == {"big"}
    assert config.models["big"].price == settings.Price(input=4, output=20, cache_read=0.2)
    own = folder.set({"models.big.price": {"input": 0, "output": "$1"}}).load()
    assert own.models["big"].price == settings.Price(input=0, output=1)
    tiered = folder.set({"models.big.price.above": {200000: {"input": 4, "output": 18}}}).load()
    assert tiered.models["big"].price.for_prompt(200_001) == settings.Rates(input=4, output=18)


@pytest.mark.parametrize(
    ("changes", "warning"),
    [
        ({"operators": None}, "operators is empty"),
        ({"agents.brain.token": None}, "agents.brain has no token"),
        ({"agents.builder": {}}, "agents.builder has no token"),
        ({"agents.router.groups": []}, "agents.router has an allowlist with no groups"),
        ({"agents.brain.groups": [-1]}, "agents.brain is open, so its groups have no effect"),
        ({"agents.brain.group_policy": "disabled"}, "agents.brain is disabled"),
        ({"agents.router.groups": None, "agents.router.group_policy": "open"}, "anyone who adds the bots"),
        ({"groups.-7.voice": "single"}, "groups.-7 has settings, but is not admitted"),
        ({"models.main.model": "claude-next"}, "models.main has no known price"),
        ({"models.main.model": "glm-5", "models.main.price": {"input": 1, "output": 1}}, "sent to Anthropic"),
    ],
)
def test_warnings(folder, changes, warning):
    assert warnings(folder.load()) == []
    (only,) = warnings(folder.set(changes).load())
    assert warning in only
