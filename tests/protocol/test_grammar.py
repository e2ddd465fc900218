import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from config.runtime.wording import vocabulary_of
from protocol.grammar import Command, Mistake, MistakeKind, Parameters, Request
from protocol.grammar.parser import Grammar
from protocol.team import Agent, Role, Team
from router.features import ABILITIES

parse = Grammar(ABILITIES.verbs, vocabulary_of()).parse
TEAM = Team(
    agents=(
        Agent(name="router", role=Role.ROUTER, aliases=("调度",), username="Router_bot"),
        Agent(name="brain", role=Role.BRAIN, aliases=("大脑", "planner"), username="brain_bot"),
        Agent(name="builder", role=Role.BUILDER, username="builder_bot"),
    )
)


def asks(text, agent=None, *, passed=False, mentioned=True, **parameters):
    return Request(text, agent, Parameters(**parameters), passed, mentioned)


def command(verb, **parameters):
    return Command(verb, Parameters(**parameters))


def mistake(kind, word, hint):
    return Mistake(MistakeKind(kind), word, hint)


def rows(table):
    return pytest.mark.parametrize(("text", "meaning"), table.items(), ids=range(len(table)))


@rows(
    {
        "@router_bot write the plan": asks("write the plan"),
        "write the plan @ROUTER_bot": asks("write the plan"),
        "write the plan @router_bot.": asks("write the plan."),
        "can @router_bot write it?": asks("can write it?"),
        "hi,@router_bot write it": asks("hi, write it"),
        "@router_bot": asks(""),
        "@router, plan it": asks("plan it"),
        "@调度写计划": asks("写计划"),
        "🚀❤️ @router_bot plan it": asks("🚀❤️ plan it"),
        "请＠router_bot：写计划（三月）": asks("请写计划（三月）"),
        "\ufeff@\u2068router_bot\u2069\u00a0plan it": asks("plan it"),
        "\ufffc@Brain plan it": asks("plan it", "brain"),
        "@router_bot a\n\n  b  c\n```\n@Brain --task x\n```": asks("a\n\n  b  c\n```\n@Brain --task x\n```"),
        "@Brain plan it": asks("plan it", "brain"),
        "👉 @planner: plan it": asks("👉 plan it", "brain"),
        "1️⃣ @builder_bot go": asks("1️⃣ go", "builder"),
        "@大脑分析日志": asks("分析日志", "brain"),
        "@大脑plan it": asks("plan it", "brain"),
        "@router_bot @builder go": asks("go", "builder"),
        "@router_bot — @Builder go": asks("— go", "builder"),
        "@router_bot@Builder go": asks("go", "builder"),
        "@Builder@router_bot go": asks("go", "builder"),
        "now @Builder @router_bot go": asks("now go", "builder"),
        "@router_bot 请@Brain分析日志": asks("请分析日志", "brain"),
        "@router_bot please ask @Builder for it": asks("please ask for it", "builder"),
        "@router_bot check what @Builder said": asks("check what @Builder said"),
        "@Brain @Builder needs a plan": asks("@Builder needs a plan", "brain"),
        "@router_bot ask @alice about it": asks("ask @alice about it"),
        "@router_bot @types/node is stale": asks("@types/node is stale"),
        "@Brain @alice wants a plan": asks("@alice wants a plan", "brain"),
        "@router_bot @Biulder go": mistake("unknown_agent", "@Biulder", "@Builder"),
        "@router_bot 请@Brian分析": mistake("unknown_agent", "@Brian", "@Brain"),
        "@router_bot @" + "x" * 99: mistake("unknown_agent", "@" + "x" * 38 + "…", "@Brain"),
    }
)
def test_mentions(text, meaning):
    assert parse(text, TEAM) == meaning


@pytest.mark.parametrize(
    "text",
    [
        *["", "lunch?", "I think @Brain was right", "ask @router later", "@alice hi", "use PASS_TO @Builder"],
        *["@router_bot2 hi", "@brainstorm", "@brain-trust hi", "@builder/cli broke", "@builder.io is down"],
        *["@Brain's plan was good", "@Brain’s too"],
        *["mail me@router_bot.example", "josé@router_bot", "张三@router_bot.example"],
        *["https://x.example/?to=@router_bot", "x.example/@router_bot", "`@router_bot` hi", "`x` @Brain hi"],
        *["```\n@router_bot\n```", "`` ` @router_bot ``", "/status@other_bot", "/task@other_bot @router_bot"],
        *["/weather", "/etc/hosts", "/status/page", "/help.html", "see /status", "--deadline soon"],
    ],
)
def test_talk_starts_nothing(text):
    assert parse(text, TEAM) is None


@rows(
    {
        "Portugal": asks("Portugal", mentioned=False),
        "": asks("", mentioned=False),
        "/tmp": asks("/tmp", mentioned=False),
        "again --budget 2": asks("again", mentioned=False, budget=2),
        "@alice and @Brain agree": asks("@alice and @Brain agree", mentioned=False),
        "mail a@b.example @5pm": asks("mail a@b.example @5pm", mentioned=False),
        "@Builder go": asks("go", "builder"),
        "look, @alice": None,
        "/status@other_bot": None,
        "/cancel": command("cancel"),
    }
)
def test_addressed(text, meaning):
    assert parse(text, TEAM, addressed=True) == meaning


@rows(
    {
        "PASS_TO @Builder use plan B (TASK_ID=T12)": asks("use plan B", "builder", passed=True, task="T12"),
        "pass_to：＠Builder用方案B（TASK_ID＝t１２）": asks("用方案B", "builder", passed=True, task="T12"),
        "PASS_TO@Builder go TASK_ID: 12": asks("go", "builder", passed=True, task="T12"),
        "@router_bot PASS_TO @Builder go": asks("go", "builder", passed=True),
        "PASS_TO @router_bot (TASK_ID=T12)": asks("", passed=True, task="T12"),
        "PASS_TO @Bulder go": mistake("unknown_agent", "@Bulder", "@Builder"),
        "PASS_TO builder go": mistake("missing_agent", "PASS_TO", "@Builder"),
        "PASS_TO": mistake("missing_agent", "PASS_TO", "@Brain"),
        "PASS_TO @Builder (TASK_ID=twelve)": mistake("bad_task", "twelve", "task"),
        "PASS_TO @Builder (TASK_ID=)": mistake("missing_value", "TASK_ID", "task"),
    }
)
def test_pass_to(text, meaning):
    assert parse(text, TEAM) == meaning


@rows(
    {
        "/status": command("status"),
        "/status please": command("status"),
        "/STATUS@Brain_bot T3": command("status", task="T3"),
        "／help": command("help"),
        "/start invite-1": command("start"),
        **{f"/cancel {task}": command("cancel", task="T12") for task in ("T12", "t12", "12", "#12", "T012.")},
        "/cancel task 12, it is wrong": command("cancel", task="T12"),
        "/cancel @router_bot --task T12": command("cancel", task="T12"),
        "/retry@router_bot T12 --budget 2": command("retry", task="T12", budget=2),
        "@router_bot /cancel T12": command("cancel", task="T12"),
        "@Brain /status": command("status"),
        "/task@router_bot plan it": asks("plan it"),
        "/task": asks(""),
        "/task @Builder go --budget 1": asks("go", "builder", budget=1),
        "/task@builder_bot go": asks("go", "builder"),
        "/task PASS_TO @Builder go": asks("go", "builder", passed=True),
        "@router_bot /task plan it": asks("plan it"),
        "@router_bot /etc/hosts is wrong": asks("/etc/hosts is wrong"),
        "@router_bot /tmp is full": asks("/tmp is full"),
        "/tmp is full @router_bot": asks("/tmp is full"),
        "/task @Bran go": mistake("unknown_agent", "@Bran", "@Brain"),
        "/stauts@router_bot": mistake("unknown_command", "/stauts", "/status"),
        "@router_bot /cancle T12": mistake("unknown_command", "/cancle", "/cancel"),
        "/cancel T1x": mistake("bad_task", "T1x", "task"),
        "/cancel T12 T13": mistake("repeated_parameter", "T13", "task"),
        "/retry T12 --bdg 2": mistake("unknown_parameter", "--bdg", "--budget"),
    }
)
def test_commands(text, meaning):
    assert parse(text, TEAM) == meaning


@rows(
    {
        "plan --deadline 30m --budget 0.50": asks("plan", deadline=1800, budget=0.5),
        "--Deadline=1h 30m plan --task 12 it": asks("plan it", deadline=5400, task="T12"),
        "plan —deadline 2 hours –budget $2.": asks("plan.", deadline=7200, budget=2),
        "plan (--deadline 7d) now": asks("plan now", deadline=604800),
        "--deadline 30m 3d models": asks("3d models", deadline=1800),
        "plan\n--budget: 0,50\nsoon": asks("plan\n\nsoon", budget=0.5),
        "写计划--deadline３０分钟，－－budget＝2美元要快": asks("写计划要快", deadline=1800, budget=2),
        "plan --deliverable Plan.md, now": asks("plan now", deliverable="Plan.md"),
        "plan --deliverable `a b.md`": asks("plan", deliverable="`a b.md`"),
        "plan --deliverable 'Ann's --task list'": asks("plan", deliverable="Ann's --task list"),
        'plan --deliverable "one page': asks("plan", deliverable="one page"),
        **{
            f"plan --deliverable={left}A page{right} now": asks("plan now", deliverable="A page")
            for left, right in ('""', "“”", "””", "‘’", "「」", "«»")
        },
        "plan --budget “2” --budget 2": asks("plan", budget=2),
        "go on --task-id T3": asks("go on", task="T3"),
        "--deadline soon": mistake("bad_deadline", "soon", "deadline"),
        "—deadline tomorrow": mistake("bad_deadline", "tomorrow", "deadline"),
        **{
            f"--deadline {value} go": mistake("bad_deadline", value, "deadline")
            for value in ("30", "0m", "8d", "-5m", "1h30", "14:30", "2 weeks", "1小时半", "5months")
        },
        **{
            f"--budget {value} go": mistake("bad_budget", value, "budget")
            for value in ("0", "-1", "1,000", "nan", "1e9", "2元", "50 cents", "1.2.3")
        },
        "--task build": mistake("bad_task", "build", "task"),
        "plan --deadline": mistake("missing_value", "--deadline", "deadline"),
        "plan --deliverable --budget 2": mistake("missing_value", "--deliverable", "deliverable"),
        "--budget 1 --budget 2": mistake("repeated_parameter", "--budget", "budget"),
        "--dedline 30m": mistake("unknown_parameter", "--dedline", "--deadline"),
        "—bugdet=2": mistake("unknown_parameter", "—bugdet", "--budget"),
        "--taks T12": mistake("unknown_parameter", "--taks", "--task"),
    }
)
def test_parameters(text, meaning):
    assert parse(f"@router_bot {text}", TEAM) == meaning


@pytest.mark.parametrize(
    "words",
    [
        *["run --mask 3", "run --tasks list", "run --task2 x", "run --headline big", "run --force --n=2"],
        *["plan it—budget 5 million", "plan it — deadline 30m", "plan it —budget is tight", "a--task b"],
        *["计划——deliverable很重要"],
        *["set TASK_ID=abc", "run `--deadline soon`", "open https://x.example/?--budget=0", "it`s 👨‍👩‍👧"],
    ],
)
def test_what_is_not_ours_stays_in_the_request(words):
    assert parse(f"@router_bot {words}", TEAM) == asks(words)


def test_a_team_without_usernames_answers_to_its_names():
    team = Team(agents=tuple(agent.model_copy(update={"username": None}) for agent in TEAM.agents))
    assert parse("@router go", team) == asks("go")
    assert parse("@ go", team) is None


seeded = settings(derandomize=True, deadline=None, database=None, max_examples=300)
CALLS = ["@router_bot", "@Brain", "＠大脑", "PASS_TO", "/task", "/cancel"]
OTHERS = [
    "@alice",
    "--deadline",
    "—budget",
    "--deliverable",
    "--dedline",
    "TASK_ID=",
    "30m",
    "2",
    "T12",
    "请",
]
MARKS = [*" \n“”'(),=\u200b🚀İ", "http://", " ", " "]


def jumble(*pieces):
    return st.lists(st.sampled_from(pieces), max_size=12).map("".join)


@seeded
@given(st.lists(jumble(*CALLS, *OTHERS, *MARKS, "`") | st.text(max_size=4)).map("".join), st.booleans())
def test_any_text_has_a_sound_meaning(text, addressed):
    match parse(text, TEAM, addressed=addressed):
        case Mistake(word=word, hint=hint):
            assert 0 < len(word) <= 40
            assert word.removesuffix("…") in text
            assert hint
        case Request(text=words, mentioned=mentioned):
            typed = iter(text)
            assert all(char in typed for char in words.replace(" ", ""))
            assert mentioned or addressed


@seeded
@given(*[jumble(*CALLS, *OTHERS, *MARKS)] * 3, st.sampled_from(["`", "```"]))
def test_what_a_code_span_holds_never_changes_the_parse(before, code, after, ticks):
    def outline(inside):
        span = f"{ticks}{inside}{ticks}"
        meaning = parse(before + span + after, TEAM)
        return (
            meaning.kind if isinstance(meaning, Mistake) else re.sub("`+[^`]*`+|[\"'\\\\]", "", repr(meaning))
        )

    assert outline(f"x{code}") == outline("x")


@seeded
@given(
    st.lists(
        st.sampled_from(["plan", "It", "写计划", "--force", "`--task x`", "🚀", "a@b.example", "/etc/hosts"])
    ),
    st.permutations(["@router_bot", "--deadline 30m", "—budget=2", "--deliverable “a b”", "(TASK_ID=T1)"]),
    st.data(),
)
def test_the_members_words_are_never_lost(words, ours, data):
    message = list(words)
    for piece in ours:
        message.insert(data.draw(st.integers(0, len(message))), piece)
    expected = asks(" ".join(words), deadline=1800, budget=2, deliverable="a b", task="T1")
    assert parse(" ".join(message), TEAM) == expected


@seeded
@given(jumble(*OTHERS, *MARKS, " @Brain ", " @router ", " PASS_TO ", " /cancel ", "me@router_bot"))
def test_talk_without_a_call_starts_nothing(talk):
    assert parse(f"so {talk}".replace("@router_bot", "x@router_bot"), TEAM) is None
