"""Reads the skills in a team's folders. They are often other people's work, so a bad one is only left out."""

from collections.abc import Iterable
from pathlib import Path

from config.loading.sources import Sources, Unreadable
from config.runtime.skills import NoSkill, Skill, manuals_under, parsed


def read_skills(folders: Iterable[Path], home: Path, sources: Sources) -> tuple[dict[str, Skill], list[str]]:
    """Those that load, and why each other one does not. `home` is the folder of the config."""
    skills: dict[str, Skill] = {}
    faults = []
    for manual in (manual for folder in folders for manual in sources.found(manuals_under, folder)):
        try:
            skill = _read(manual, home, sources)
            if (first := skills.setdefault(skill.name, skill)).folder != skill.folder:
                raise NoSkill(f"has the name of {first.folder}, which comes first. Rename one.")
        except NoSkill as fault:
            faults.append(f"The skill {manual.parent.name} is left out: {manual} {fault}")
    return skills, faults


def _read(manual: Path, home: Path, sources: Sources) -> Skill:
    try:
        text = sources.read(manual)
    except Unreadable as error:
        raise NoSkill(error.why) from None
    if text is None:
        raise NoSkill("does not exist. Write it, or move the folder out.")
    if home.resolve().is_relative_to(folder := manual.parent.resolve()):
        raise NoSkill("shares its folder with the config, which agents must not read. Give it its own.")
    return parsed(folder, text)
