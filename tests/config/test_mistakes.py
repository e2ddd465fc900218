import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from config.loading.mistakes import ConfigError
from config.runtime.settings import AgentSettings, Config, Group, Limits, Model, Telegram
from config.shipped import shipped

KEYS = [
    f"{parent}{key}"
    for parent, section in {
        "": Config,
        "limits.": Limits,
        "telegram.": Telegram,
        "models.main.": Model,
        "agents.brain.": AgentSettings,
        "groups.-100.": Group,
    }.items()
    for key in section.model_fields
]
SHOP = {"url": "https://example.com/acme/shop.git", "groups": [-100]}
LOCAL = {"model": "m", "base_url": "http://127.0.0.1"}


def test_each_mistake_has_a_line_with_its_place_cause_and_fix(folder):
    folder.set({"agents.brain.group_policy": "opne", "operators": [41, "@ann"], "timezon": "UTC"})
    assert folder.error().splitlines() == [
        'passto.yaml:3: operators has "@ann". Use a user\'s numeric id, such as 123456789, not a name.',
        'passto.yaml:15: agents.brain.group_policy is "opne". Use open, allowlist or disabled.',
        "passto.yaml:16: timezon is not a setting. Did you mean timezone?",
    ]


@pytest.mark.parametrize(
    ("changes", "told"),
    [
        ({"operators": -100}, 'operators is "-100". A user\'s id is positive.'),
        ({"agents.router.groups": [100]}, 'groups has "100". A group\'s id starts with a minus'),
        ({"groups.100": {}}, "groups.100 is not a valid key. A group's id starts with a minus"),
        ({"groups": [-100]}, "groups is not valid. Write name: value lines"),
        ({"groups.-1.language": "fr"}, "Use auto, "),
        ({"agents.brain.voice": "single"}, "It belongs under a chat id in groups"),
        ({"repositories.shop": {"url": "shop.git"}}, "repositories.shop.groups is missing"),
        ({"repositories.shop": SHOP | {"groups": []}}, "List the chat ids"),
        ({"repositories.shop": SHOP | {"url": "git@example.com:acme/shop.git"}}, "SSH is not spoken"),
        ({"repositories.shop": SHOP | {"url": "https://a:b@example.com/a/b.git"}}, "a login goes in token"),
        ({"repositories.shop": SHOP | {"forge": "gitea"}}, "A pull request needs one"),
        ({"repositories.shop": SHOP | {"forge": "github", "url": "shop"}}, "https://host/owner/name.git"),
        ({"limits.colour": 1}, "limits.colour is not a setting. Use deadline, "),
        ({"limits.deadline": 15}, 'limits.deadline is "15". Use a number with s, m, h or d'),
        ({"limits.deadline": "0s"}, "Use more than 0s"),
        ({"limits.task_budget": "1,000"}, "Use an amount in dollars"),
        ({"limits.task_budget": 0}, "Use more than 0."),
        ({"limits.storage": 256}, "Use a size with its unit"),
        ({"limits.auto_advance": True}, 'is "true". Use a whole number.'),
        ({"agents.brain.concurrency": 0}, "Use 1 or more."),
        ({"agents.brain.concurrency": 257}, "Use 256 or less."),
        ({"timezone": "Asia/Shangai"}, "such as Asia/Shanghai."),
        ({"telegram.api_root": "api.test"}, "Use a URL such as"),
        ({"telegram.proxy": "http://127.0.0.1:port"}, "telegram.proxy is not valid. Use http://host:port"),
        ({"redis_url": "localhost:6379"}, "redis_url is not valid. Use redis://"),
        ({"agents.brain.token": "brain_bot"}, "token is not valid. Copy the whole token"),
        ({"agents.brain.token": "111111111:other"}, "is for the same bot as agents.router.token."),
        ({"agents.brain.token": "${BRAIN_TOKEN}"}, "needs BRAIN_TOKEN, which is empty or not set. Set"),
        ({"agents.brain.about": "${a b}"}, "has a ${ that starts no variable."),
        ({"groups": {"${NOBODY}": {}}}, "groups needs NOBODY"),
        ({"agents.router.token": None}, "agents.router.token is missing."),
        ({"agents.router": None}, "agents has no router."),
        ({"agents.brain": None}, "agents has no brain."),
        ({"agents.chief": {"role": "router", "token": "3:c"}}, "agents.chief.role makes a second router."),
        ({"agents.growth": {}}, "agents.growth is a specialist with no instructions."),
        ({"agents.my-bot": {}}, "agents.my-bot is not a valid key. Use up to 32"),
        ({"agents.brain.aliases": ["Router"]}, 'aliases has "Router". agents.router answers to that'),
        ({"agents.brain.aliases": ["big brain"]}, "Use one word"),
        ({"agents.brain.instructions_file": "no.md"}, 'is "no.md". There is no such file.'),
        ({"agents.brain.instructions_file": "a", "agents.brain.instructions": "b"}, "Keep one of the two."),
        ({"agents.brain.model": "mian"}, 'model is "mian". Use a name from models: main.'),
        (
            {"models": {"a": LOCAL, "b": dict(LOCAL)}},
            "agents.brain.model is missing. Use a name from models: a",
        ),
        ({"models": None}, "models is missing."),
        ({"models": {}}, "models is empty."),
        ({"models.main.model": None}, "models.main.model is missing. Give the model's id"),
        ({"models.main.model": None, "models.main.modle": "m"}, "Did you mean model?"),
        ({"models.main.model": "${NOBODY}"}, "needs NOBODY"),
        ({"models.main.fallback": "spare"}, 'fallback is "spare". Use a name from models'),
        ({"models.main.fallback": "main"}, "fallback is the model itself."),
        ({"models.main.api_key": None}, "Add api_key: ${ANTHROPIC_API_KEY}"),
        ({"models.main.api_key": "your key here"}, "api_key is not valid. Copy the key again"),
        ({"models.main.headers": {"X-Title": "a\nb"}}, "Use one line of ASCII."),
        ({"models.main.price": {"input": 1}}, "price.output is missing."),
    ],
)
def test_one_mistake_gets_one_line(folder, changes, told):
    (line,) = folder.set(changes).error().splitlines()
    assert told in line


@pytest.mark.parametrize(
    ("text", "line", "told"),
    [
        ("limits:\n\tdeadline: 1m\n", 16, "indented with a tab"),
        ("limits:\n  deadline:\u00a01m\n  reminder: 1h\n", 16, "no-break or full-width space"),
        ("limits:\n    deadline: 1m\n  reminder: 1m\n", 17, "indent the line like its neighbours"),
        ("timezone:UTC\nlimits:\n", 15, "with a colon and a space"),
        ("timezone：UTC\nlimits:\n", 15, "full-width colon"),
        ("timezone:\u00a0UTC\nlimits:\n", 15, "no-break"),
        ("```\n", 15, "Remove the ```"),
        ("trusted_bots: [${BOT}]\n", 15, "put a variable in quotes"),
        ("trusted_bots: [1, 2\ntimezone: UTC\n", 15, "Close each ["),
        ("timezone: 'UTC\nlimits:\n", 15, "Close the quotes"),
        ("    aliases: [@planner]\n", 15, "starts with @"),
        ("    about: Note: short\n", 15, "has a colon in quotes"),
        ('data_dir: "C:\\Users\\ann"\n', 15, "Use single quotes"),
        ("# 备注备注备注\ntimezone: \x07\n\n\n", 16, "control character"),
        ("timezone: !!python/name:os.name\n", 15, "tags are not read"),
        ("---\ntimezone: UTC\n", 16, "A second document"),
        ("operators: [42]\n", 15, "operators is set twice, first on line 1"),
        ("    groupPolicy: open\n", 15, "group_policy is set twice, first on line 14"),
        ("  Brain: {}\n", 15, "agents.brain is set twice"),
        ("groups:\n  -1: {}\n  '-1': {}\n", 17, "groups.-1 is set twice"),
        ("limits: &a {<<: *a}\n", 15, "inside its own anchor"),
        pytest.param("a: " + "[" * 100_000, 15, "more than 20 levels", id="deep"),
        pytest.param(
            "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(9)),
            20,
            "passes 50,000 values",
            id="many aliases",
        ),
        pytest.param(
            f"a: &a {'x' * 100_000}\nb: [{'*a,' * 99}]\n", 16, "1,000,000 characters", id="long aliases"
        ),
    ],
)
def test_bad_yaml(folder, text, line, told):
    error = folder.append(text).error()
    assert error.startswith(f"passto.yaml:{line}: ")
    assert told in error


@pytest.mark.parametrize(
    ("content", "told"),
    [
        ("", "has no key: value settings. Run `passto init`"),
        ("# only this\n", "has no key: value settings"),
        pytest.param("#" * 300_000, "is larger than 256 KB", id="large"),
        (b"PK\x03\x04\x00\x00\x81\xff\xd8", "is not text"),
    ],
)
def test_a_file_that_is_no_config(folder, content, told):
    assert told in folder.write(content).error()


def test_a_missing_file_says_how_to_make_one(folder):
    folder.file.unlink()
    assert "does not exist. Run `passto init`, or copy " in folder.error()
    assert "passto.example.yaml" in folder.error()


@pytest.mark.parametrize("flood", [{"operators": ["x"] * 100}, {f"x{n}": 1 for n in range(100)}])
def test_a_flood_of_mistakes_is_cut_short(folder, flood):
    lines = folder.set(flood).error().splitlines()
    assert lines[30:] == ["passto.yaml: There are more mistakes. Fix these first."]


@pytest.mark.parametrize("line", ["{}", "TOKEN {}", 'TOKEN="{}', "TOKEN: {}"])
def test_a_malformed_env_line_is_named_without_its_content(folder, line):
    error = folder.write(f"A=1\n\n\n{line.format(folder.brain_token)}\nB=2\n", ".env").error()
    assert error.startswith(f"{folder.path / '.env'}:4: This line is not NAME=value.")
    assert "bra1n" not in error


def test_a_variable_is_named_in_place_of_its_value(folder):
    folder.write("POLICY=hunter\n", ".env").set({"agents.brain.group_policy": "${POLICY}"})
    assert "group_policy has a bad value in POLICY. Use open" in folder.error()


@pytest.mark.parametrize(
    "secret", ["333333333:AAleak" + "z" * 29, "sk-leak", "AIzaSyleak4Qx81mPz0", "redis://:leak@127.0.0.1"]
)
@pytest.mark.parametrize(
    "place",
    [
        "    role: {}",
        "    model: {}",
        "    groups: [{}]",
        "    instructions_file: {}",
        "    token: ${{{}}}",
        "    token:{}",
        "    about: *{}",
        "    about: '{}",
        "    {}: x",
        "  {}: {{role: nobody}}",
        "timezone: {}",
        "limits: {{deadline:{}}}",
        "groups: {{{}: {{}}}}",
    ],
)
def test_a_secret_in_the_wrong_place_is_not_shown(folder, place, secret):
    assert "leak" not in folder.append(place.format(secret) + "\n").error()


ANYTHING = st.recursive(
    st.booleans()
    | st.integers()
    | st.floats()
    | st.text()
    | st.sampled_from(["\0", "~nobody9", "//[", "9" * 5000]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=5), inner, max_size=2),
    max_leaves=3,
)
QUICK = settings(
    derandomize=True, deadline=None, max_examples=150, suppress_health_check=list(HealthCheck), database=None
)


def loads_or_explains(folder):
    try:
        return folder.load().router in ("router", "brain")
    except ConfigError as error:
        lines = str(error).splitlines()
        return all("passto.yaml" in line and "docs/config.md" not in line for line in lines)


@QUICK
@given(key=st.sampled_from(KEYS), value=ANYTHING)
def test_any_value_loads_or_is_explained(folder, key, value):
    assert loads_or_explains(type(folder)(folder.path).set({key: value}))


@QUICK
@given(at=st.integers(0, 330), typo=st.text("\t\n :-[]{}&*!|>'\"#?,$<a1", max_size=5))
def test_any_typo_loads_or_is_explained(folder, at, typo):
    assert loads_or_explains(folder.write(folder.text[:at] + typo + folder.text[at:]))


def test_every_required_key_has_a_fix_for_when_it_is_missing():
    schema = Config.model_json_schema()
    required = {key for part in (schema, *schema["$defs"].values()) for key in part.get("required", ())}
    assert required <= {key.rpartition(".")[2] for key in shipped("fixes.yaml")["missing"]}
