import pytest

from config.loading.checks import warnings
from config.loading.live import LiveConfig

QUOTE = "---\nname: quote\ndescription: Write a quote.\n---\nBe brief.\n"


@pytest.fixture
def save(folder):
    (folder.path / "skills").mkdir()
    folder.set({"agents.brain.skills": "skills"})

    def save(name, content):
        (folder.path / "skills" / name).parent.mkdir(parents=True, exist_ok=True)
        return folder.write(content, f"skills/{name}")

    return save


@pytest.mark.parametrize(
    ("content", "name", "description"),
    [
        (QUOTE.replace("\n", "\r\n").encode("utf-8-sig"), "quote", "Write a quote."),
        ("\n---\ndescription: >-\n  写报价单，\n  要含税。\n---\nBe brief.", "报价", "写报价单， 要含税。"),
        (
            "---\nname: ../My Quote\ndescription: Use when: asked\n---\nBe brief.",
            "my-quote",
            "Use when: asked",
        ),
        ('---\nname: 1\ndescription: "a: b"\nmetadata:\n  {"a": [1,],}\n---\nBe brief.', "1", "a: b"),
    ],
)
def test_a_skill_loads_as_people_write_it(save, content, name, description):
    [skill] = save("sales/报价/skill.md", content).load().skills_of("brain").values()
    assert (skill.name, skill.description, skill.body) == (name, description, "Be brief.")


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("SKILL.md", "# Quote", "has no front matter"),
        ("SKILL.md", "---\nname: rival\ndescription: [a]\n---\n", "needs a description"),
        ("SKILL.md", QUOTE.replace("quote", "?", 1), "needs a name"),
        ("SKILL.md", QUOTE, "has the name of"),
        ("SKILL.md", QUOTE + "a" * 300_000, "is larger than 256 KB"),
        ("README.md", QUOTE, "does not exist"),
    ],
    ids=range(6),
)
def test_one_that_does_not_load_is_named_and_the_others_stay(save, name, content, words):
    save("quote/SKILL.md", QUOTE)
    config = save(f"rival/{name}", content).load()
    [warning] = warnings(config)
    assert warning.startswith("The skill rival is left out")
    assert words in warning
    assert list(config.skills_of("brain")) == ["quote"]


def test_a_folder_must_exist_and_may_not_be_the_configs(folder):
    assert "no such folder" in folder.set({"agents.brain.skills": ["skils"]}).error()
    config = folder.set({"agents.brain.skills": ["."]}).write(QUOTE, "SKILL.md").load()
    assert not config.skills_of("brain")
    assert "shares its folder with the config" in warnings(config)[0]


def test_a_running_team_takes_up_a_new_skill_and_an_edit(save):
    live = LiveConfig(save("quote/SKILL.md", QUOTE).file)
    for name in ("offer", "quote"):
        save(f"{name}/SKILL.md", f"---\ndescription: New.\n---\n{name}")
        assert live.refresh()
        assert live.current.skills_of("brain")[name].body == name
