import stat
from pathlib import Path

import pytest
from click.testing import CliRunner

from config.loading.load import load
from config.runtime import policy
from passto.cli import main
from passto.rehearsal.telegram import ErrorPage, Refusal
from protocol.chat import Chat
from tests.proxies import SocksProxy
from tests.setup.terminal import Init

GROUP, OTHER_GROUP, OPERATOR, STRANGER = -1001000000001, -1001000000002, 41, 43
CONFIG, ENV = Path("config/passto.yaml"), Path("config/.env")
KEY = "key-of-the-model"
KNOWN = ("--group", str(GROUP), "--operator", str(OPERATOR))
COMMAND = r"(/start@router_bot \w{8})\s+Waiting"


@pytest.fixture
def flags(telegram):
    return ("--api-root", telegram.url, "--router-token", telegram.bots["router"].token, "--api-key", KEY)


@pytest.fixture
def init(flags, monkeypatch):
    monkeypatch.setattr("passto.logs.setup", lambda level: None)  # it would outlast the test
    return lambda *more: CliRunner().invoke(main, ["init", *flags, *more], catch_exceptions=False)


def test_a_terminal_leads_from_nothing_to_a_team(telegram):
    router, brain, builder = (bot.token for bot in telegram.bots.values())
    telegram.set_status("brain", GROUP, "administrator")  # so that it hears the message too
    telegram.set_status("builder", GROUP, "left")
    with Init("--api-root", telegram.url, terminal=True) as init:
        init.answer("Proxy")
        init.answer("Bots")
        init.answer("Router's token", "hello")
        init.expect("Copy the whole token")
        init.answer("Router's token", router[:-1] + "y")
        init.expect("refuses this token")
        init.answer("Router's token", f" {router} ")
        init.expect("/setprivacy")
        init.answer("Brain's token", router)
        init.expect("the Router's bot")
        init.answer("Brain's token", brain)
        init.answer("Builder's token", builder)
        init.answer("Provider")
        init.answer("Model")
        init.answer("API key", KEY)
        init.answer("Time zone", "asia/shanghai")
        init.answer("Language", "zh")
        init.answer("voice notes")
        init.expect(r"t\.me/brain_bot\?startgroup")
        command = init.expect(COMMAND)[1]
        telegram.say("/start@router_bot", OTHER_GROUP, user=STRANGER)
        init.answer(r"Is that you, in your group\? \[y/N")
        telegram.say(command, GROUP, user=OPERATOR)
        init.answer(r"Is that you, in your group\? \[Y/n")
        assert init.status() == 0

    config = load(CONFIG)
    assert (config.operators, config.timezone) == ((OPERATOR,), "Asia/Shanghai")
    assert (config.groups[GROUP].language, config.groups[GROUP].voice) == ("zh", "each")
    assert [agent.token.get_secret_value() for agent in config.agents.values()] == [router, brain, builder]
    assert not any(policy.refusal(config, name, Chat(id=GROUP), posting=True) for name in config.agents)
    assert all(policy.refusal(config, name, Chat(id=OTHER_GROUP), posting=True) for name in config.agents)
    assert "@builder_bot is not in the group yet" in init.output
    assert "https://t.me/router_bot?start=" in init.output
    assert not any(secret in init.output + CONFIG.read_text() for secret in ("stand-in", KEY))
    assert stat.S_IMODE(ENV.stat().st_mode) == 0o600
    assert [len(bot.updates) for bot in telegram.bots.values()] == [0, 0, 0]


def test_ctrl_c_writes_nothing_and_leaves_no_message_behind(telegram, flags):
    answers = ("--proxy=", "--bots=1", "--provider=ollama", "--model=m", "--timezone=UTC", "--language=en")
    with Init(*flags, *answers, terminal=True) as init:
        init.expect(COMMAND)
        telegram.say("/task@router_bot hello", GROUP)
        init.expect(r"\[y/N\]: ")
        init.interrupt()
        assert init.status() == 130
    assert init.output.strip().endswith("Nothing was written.")
    assert not CONFIG.parent.exists()
    assert len(telegram.bots["router"].updates) == 0


def test_with_no_terminal_only_an_unused_code_from_a_person_counts(telegram, flags):
    with Init(*flags, terminal=False) as init:
        first = init.expect(COMMAND)[1]
        telegram.say("/start@router_bot", GROUP, user=STRANGER)
        telegram.say(first, STRANGER, user=STRANGER)
        telegram.say(first, GROUP, user=1087968824, sender_chat={"id": GROUP, "type": "supergroup"})
        init.expect("Remain Anonymous")
        second = init.expect(COMMAND)[1]
        telegram.say(first, GROUP, user=STRANGER)
        telegram.say(second, GROUP, user=OPERATOR)
        assert init.status() == 0
    assert load(CONFIG).operators == (OPERATOR,)


def test_one_bot_speaks_for_the_team_and_known_ids_skip_the_wait(telegram, init):
    assert init(*KNOWN).exit_code == 0
    config = load(CONFIG)
    assert config.groups[GROUP].voice == "single"
    assert not any(policy.refusal(config, name, Chat(id=GROUP), posting=False) for name in config.agents)
    assert config.data_dir == Path.cwd() / "data"
    assert "getUpdates" not in {call.method for call in telegram.calls}


def test_secrets_come_from_the_environment(telegram, init, monkeypatch):
    monkeypatch.setenv("BRAIN_TOKEN", telegram.bots["brain"].token)
    monkeypatch.setenv("BUILDER_TOKEN", telegram.bots["builder"].token)
    monkeypatch.setenv("DEEPSEEK_API_KEY", "the-key-of-deepseek")
    monkeypatch.setenv("ROUTER_TOKEN", "1:older")
    result = init(*KNOWN, "--api-key=", "--provider=deepseek", "--config=team/passto.yaml")
    assert "unset ROUTER_TOKEN" in result.output
    assert "passto up --config team/passto.yaml" in result.output
    for name in ("ROUTER_TOKEN", "BRAIN_TOKEN", "BUILDER_TOKEN", "DEEPSEEK_API_KEY"):
        monkeypatch.delenv(name)
    config = load(Path("team/passto.yaml"))
    assert config.agents["builder"].token.get_secret_value() == telegram.bots["builder"].token
    model = config.models["main"]
    assert (model.provider, model.api_key.get_secret_value()) == ("openai", "the-key-of-deepseek")
    assert config.data_dir == Path.cwd() / "team/data"


def test_the_proxy_is_used_at_once_and_spares_a_local_model(init):
    with SocksProxy() as proxy:
        assert init(*KNOWN, "--proxy", proxy.url, "--provider=ollama").exit_code == 0
    config = load(CONFIG)
    assert proxy.targets
    assert (config.telegram.proxy.get_secret_value(), config.models["main"].proxy) == (proxy.url, None)


def test_a_group_that_became_a_supergroup_is_written_with_its_new_id(telegram, init):
    telegram.upgrade(-5001, GROUP)
    assert init("--group=-5001", "--operator=41").exit_code == 0
    assert load(CONFIG).agents["router"].groups == (GROUP,)


def test_nothing_is_overwritten_unasked(init):
    ENV.parent.mkdir()
    ENV.write_text("MINE=1\n")
    refused = init(*KNOWN)
    assert (refused.exit_code, ENV.read_text(), CONFIG.exists()) == (2, "MINE=1\n", False)
    assert "--force" in refused.output
    assert init(*KNOWN, "--force").exit_code == 0
    assert KEY in ENV.read_text()


@pytest.mark.parametrize(
    ("flag", "status", "said"),
    [
        ("--router-token=123456:revoked-long-ago", 2, "Telegram refuses this token"),
        ("--router-token=", 2, "--router-token (or ROUTER_TOKEN) is missing"),
        ("--bots=3", 2, "--brain-token (or BRAIN_TOKEN) is missing"),
        ("--api-key=", 2, "--api-key (or ANTHROPIC_API_KEY) is missing"),
        ("--provider=other", 2, "--base-url is missing"),
        ("--provider=claude", 2, "--provider: Use anthropic, openai"),
        ("--timezone=Shanghai", 2, "Asia/Shanghai"),
        ("--group=41", 2, "starts with a minus"),
        ("--operator=@me", 2, "numeric id"),
        ("--proxy=ftp://me:hunter2@127.0.0.1", 2, "socks5://host:port"),
        ("--wait=1s", 1, "did not come within 1 s"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(init, flag, status, said):
    result = init(flag)
    assert (result.exit_code, CONFIG.parent.exists()) == (status, False)
    assert said in result.output
    assert not any(secret in result.output for secret in ("revoked-long-ago", "hunter2"))


@pytest.mark.parametrize(
    ("method", "fault", "said"),
    [
        ("getMe", ErrorPage(502), "cannot be reached"),
        ("getUpdates", Refusal(409, "Conflict: terminated by other getUpdates request"), "Another program"),
    ],
)
def test_trouble_with_telegram_is_named(telegram, init, method, fault, said):
    def fail(call):
        if call.method == method:
            raise fault

    telegram.before = fail
    result = init()
    assert (result.exit_code, CONFIG.exists()) == (1, False)
    assert said in result.output


def test_a_webhook_is_not_removed_unasked(telegram, init):
    telegram.bots["router"].webhook = "https://old.example/hook"
    result = init()
    assert (result.exit_code, telegram.bots["router"].webhook) == (1, "https://old.example/hook")
    assert "has a webhook" in result.output


@pytest.mark.parametrize("proxy", ["socks://127.0.0.1:1", "http://127.0.0.1:port"])
def test_a_proxy_variable_that_cannot_be_used_is_named(init, monkeypatch, proxy):
    monkeypatch.setenv("ALL_PROXY", proxy)
    result = init(*KNOWN)
    assert result.exit_code == 1
    assert "ALL_PROXY is not an http or socks5 URL" in result.output


def test_a_bot_that_may_not_join_groups_is_refused(telegram, init):
    telegram.bots["router"].joins_groups = False
    assert "/setjoingroups" in init(*KNOWN).output
    assert not CONFIG.exists()


def test_speech_is_off_unless_it_is_chosen(init, monkeypatch):
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    assert "--speech-key" in init(*KNOWN, "--speech", "openai").stderr
    init(*KNOWN)
    assert load(CONFIG).speech is None

    init(*KNOWN, "--force", "--speech", "openai", "--speech-key", "key-of-the-speech")
    speech = load(CONFIG).speech
    assert (speech.model, speech.api_key.get_secret_value()) == ("gpt-transcribe", "key-of-the-speech")
    assert "key-of-the-speech" not in CONFIG.read_text()

    monkeypatch.setattr("workers.speech.local.is_installed", lambda: False)
    assert "make speech" in init(*KNOWN, "--force", "--speech", "local").output
    assert (load(CONFIG).speech.provider, load(CONFIG).speech.model) == ("local", "small")
