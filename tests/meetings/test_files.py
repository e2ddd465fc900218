import pytest

from config.loading.live import LiveConfig
from config.loading.mistakes import ConfigError
from config.loading.seats import shipped_seats
from protocol.meetings.policy import Policy, clauses_in
from tests.team import GROUP

CFO = "label: {en: CFO, zh: 财务}\nremit: You answer for cash.\nneverSays: [on budget]\njoins: explore\n"
POLICIES = "groups:\n  -100:\n    policies: our ads.md\n"


def test_a_seat_is_added_and_another_changed_without_code(table):
    files = {
        "passto-seats/CFO.yml": CFO.replace("\n", "\r\n").encode("utf-16"),
        "passto-seats/cro.yaml": "model: Other",
    }
    table.configure(
        files=files | {"passto-seats/.DS_Store": b"\0", "passto-seats/cro.yaml~": "["},
        models={"other": {"model": "any", "api_key": "key-of-the-model", "base_url": "http://127.0.0.1:1"}},
        groups={GROUP: {"language": "zh"}},
    )
    table.call("explore")
    assert table.speakers[:5] == ["CGO", "CRO", "COO", "CTO", "财务"]
    assert [turn.call.model for turn in table.turns[:3]] == [None, "other", None]
    assert "You answer for risk" in table.prompts("explore")[1]
    assert "may not use them: on budget" in table.prompts("explore")[4]


def test_a_new_seat_file_applies_live(configured, tmp_path):
    configured(files={"passto-seats/README.md": "Our seats"})
    live = LiveConfig(tmp_path / "passto.yaml")
    (tmp_path / "passto-seats/cfo.yaml").write_text(CFO, encoding="utf-8")
    assert live.refresh().error is None
    assert live.current.library.seats["cfo"].label == "CFO"


@pytest.mark.parametrize(
    ("name", "content", "error"),
    [
        (
            "cro.yaml",
            "label: X\nremitt: y",
            "passto-seats/cro.yaml:2: remitt is not a setting. Did you mean remit?",
        ),
        ("cro.yaml", "model: gpt", 'seats/cro.yaml:1: model is "gpt". Use main or other.'),
        ("cro.yaml", "bot: nobody", "Use router, brain or builder."),
        ("cro.yaml", "joins: [review]", "Use explore or council."),
        ("cro.yaml", "remit: a\nremit: b", ":2: remit is set twice"),
        ("cro.yaml", "questions:\n  - Risk: how big?", ":2: questions is not valid. Use text."),
        ("cro.yaml", "label: '[X]'", "no brackets"),
        ("cro.yaml", "label: {fr: X}", "Use en or zh."),
        ("cro.yaml", "remit:", ":1: remit is empty"),
        ("cro.yaml", "remit: [a", "not valid YAML"),
        ("cro.yaml", "", "no key: value settings. Start with remit:"),
        ("cro.yaml", "tools: [shell]", ":1: tools is not a setting. Use label, remit,"),
        ("cro.yaml", "bot: 123456:AAsecret", ":1: bot is not valid. Use router"),
        ("cro.yaml", "remit: " + "x" * 8000, "more than 8,000 characters"),
        (
            "croo.yaml",
            "model: other",
            "remit is missing. Say what this seat answers for, or name the file cro.yaml",
        ),
        ("cfo.yaml.txt", CFO, "is no seat file"),
    ],
)
def test_a_mistake_in_a_seat_file_is_named_with_its_line(configured, name, content, error):
    with pytest.raises(ConfigError) as raised:
        configured(files={f"passto-seats/{name}": content})
    assert error in str(raised.value)


def test_settings_and_policies_are_read_as_people_write_them(configured):
    more = POLICIES + "meetings:\n  hearing_above: $25,000\n  profit_above: 30%\n"
    config = configured(more, {"our ads.md": "第三条 不得宣称疗效。".encode("gbk")})
    assert (config.meetings.hearing_above, config.meetings.profit_above) == (25_000, 30)
    assert config.library.policies[-100].clauses == {"our ads 第三条": "不得宣称疗效。"}


@pytest.mark.parametrize(
    ("more", "content", "error"),
    [
        (POLICIES, None, "passto.yaml:10: .* does not exist"),
        (POLICIES, "# Title\n", "has no clause"),
        (POLICIES, "1. " + "word " * 13_000, "more than 60,000 characters"),
        ("meetings: {seats_dir: chairs}", None, "no such folder"),
    ],
)
def test_a_policy_or_folder_that_cannot_be_used_is_a_mistake(configured, more, content, error):
    with pytest.raises(ConfigError, match=error):
        configured(more, {"our ads.md": content} if content else {})


@pytest.mark.parametrize(
    ("text", "clauses"),
    [
        (
            "# Ads\n## 3.2 Claims\nNo cures.\n2026 is no number.",
            {"preamble": "# Ads", "3.2": "Claims No cures. 2026 is no number."},
        ),
        (
            "1. One\n2) Two\n- **IP-3** Three\n§ 4 Four\nArticle 5: Five",
            {"1": "One", "2": "Two", "IP-3": "Three", "4": "Four", "5": "Five"},
        ),
        ("一、总则\n１．不得夸大", {"一": "总则", "1": "不得夸大"}),
        ("1. One\n1. Again", {"1": "One", "1(2)": "Again"}),
        ("# Rules\n\nNo cures.\nNo rivals.", {"¶1": "No cures.", "¶2": "No rivals."}),
    ],
)
def test_clauses(text, clauses):
    assert clauses_in("p", text) == {f"p {number}": words for number, words in clauses.items()}


def test_a_number_that_two_files_have_needs_the_files_name():
    policy = Policy(clauses={"ads 1": "", "ip 1": "", "ip 11": ""})
    assert [policy.find(cited) for cited in ("1", "IP clause 1", "11", "1.1")] == [
        None,
        "ip 1",
        "ip 11",
        None,
    ]


@pytest.mark.parametrize(
    ("content", "changes"),
    [
        ("remit: Ask ${HOME} for $${X} or ${", {"remit": "Ask ${HOME} for $${X} or ${"}),
        ("never_says: [“no risk”, null, no]", {"never_says": ("“no risk”", "null", "no")}),
        ("questions: How big, and when?", {"questions": ("How big, and when?",)}),
        ("Never-Says:", {"never_says": ()}),
        ("bot: '@Brain'", {"bot": "brain"}),
        ("label: {zh: 风险, zh: 风控}", {"label": "风控", "translations": {"zh": "风控"}}),
    ],
)
def test_a_seat_file_is_prose_and_changes_only_its_keys(configured, content, changes):
    config = configured(files={"passto-seats/cro.yaml": content})
    assert config.library.seats["cro"] == shipped_seats()["cro"].but(**changes)
