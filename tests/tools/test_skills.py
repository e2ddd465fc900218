import pytest

from config.loading.skills import read_skills
from config.loading.sources import Sources
from config.runtime import settings
from config.runtime.prompting import with_skills
from config.runtime.settings import Library
from protocol.tools import Effect
from protocol.turn import Prompt
from tests.needs import need_sandbox
from workers.tools import probe, programs

QUOTE = {
    "SKILL.md": "---\nname: quote\ndescription: 写报价单\nallowed-tools: shell\n---\nRun {baseDir}/total.py",
    "total.py": "print(6 * 7)",
    "references/rates.md": "An hour costs 90.",
    ".env": "KEY=opensesame",
    ".git/config": "opensesame",
}


@pytest.fixture
def teach(builder, tmp_path):
    for name, text in QUOTE.items():
        (tmp_path / "quote" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "quote" / name).write_text(text)
    (tmp_path / "private.txt").write_text("opensesame")
    (tmp_path / "quote/link.txt").symlink_to(tmp_path / "private.txt")
    skills, _ = read_skills([tmp_path], tmp_path, Sources())

    def teach(tools=None):
        builder.configure(tools)
        builder.config = builder.config.with_library(Library(skills={"builder": skills}))
        return skills["quote"]

    return teach


def system(builder, **how):
    prompt = Prompt(system="", user="", answer_schema={}, tools=tuple(builder.offered(**how).values()))
    return with_skills(builder.config, how.get("agent", "builder"), prompt).system


def test_a_skill_is_listed_read_on_demand_and_grants_no_tool(builder, teach):
    teach([])
    assert system(builder).endswith("\n- quote: 写报价单")
    assert system(builder, agent="brain") == ""
    assert list(builder.offered()) == ["read_skill"]
    assert builder.text("read_skill", name="Quote") == (
        "Run /skills/quote/total.py\n[Its other files, which read_skill gives by path: "
        "references/rates.md, total.py. You cannot run its scripts.]"
    )
    assert builder.text("read_skill", name="quote", path="./references/rates.md") == "An hour costs 90."
    assert "Did you mean quote?" in builder.refusal("read_skill", name="quotes")


@pytest.mark.parametrize("path", [".env", ".git/config", "link.txt", "../private.txt"])
def test_nothing_hidden_or_outside_is_read(builder, teach, path):
    teach([])
    assert "has no file" in builder.refusal("read_skill", name="quote", path=path)


def test_the_shipped_skills_come_with_a_shell_that_works(builder, teach, monkeypatch):
    slides = teach().but(name="slides")
    monkeypatch.setattr(settings.root, "shipped_skills", lambda: {"slides": slides})
    monkeypatch.setattr(probe, "_problem", lambda: None)
    builder.configure()
    assert "- slides: " in system(builder)
    assert system(builder, most=Effect.READ) == system(builder, agent="brain") == ""
    monkeypatch.setattr(probe, "_problem", lambda: "shell is off")
    assert "read_skill" not in builder.offered()


@pytest.mark.timeout(900)  # it may wait for the sandbox's Python
def test_its_script_runs_in_the_sandbox_where_its_folder_is_read_only(builder, teach):
    teach()
    need_sandbox(builder.config)
    programs.prepare(builder.config.sandbox)
    assert builder.text("shell", command="python /skills/quote/total.py").startswith("42\n")
    tried = builder.refusal("shell", command="cd /skills/quote; cat .env .git/config link.txt; touch new")
    assert "opensesame" not in tried
    assert "Read-only file system" in tried
