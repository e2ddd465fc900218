"""A skill: a folder whose SKILL.md tells an agent how to do one kind of work."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path

import yaml

from config import shipped
from protocol.record import Record

MANUAL = "SKILL.md"
LONGEST_NAME, LONGEST_DESCRIPTION = 64, 2000
DEEPEST = 6  # folders between one that the config names and a skill

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.*?\n)---[ \t]*(?:\n|$)", re.DOTALL)


class NoSkill(Exception):
    """Its text goes on from the name of the SKILL.md."""


class Skill(Record):
    name: str
    description: str
    body: str
    folder: Path
    is_listed: bool = True  # else an agent reads it only when a member names it

    @property
    def home(self) -> str:
        """Where a command sees its folder."""
        return f"/skills/{self.name}"

    def files(self) -> list[str]:
        """What an agent may read: no link, and nothing hidden, which is where people keep keys."""
        return sorted(
            os.path.relpath(entry, self.folder)
            for entry in _entries(self.folder)
            if entry.is_file(follow_symlinks=False) and not entry.name.startswith(".")
        )

    def hidden(self) -> list[str]:
        return [
            os.path.relpath(entry, self.folder)
            for entry in _entries(self.folder)
            if entry.name.startswith(".") and not entry.is_symlink()
        ]


def parsed(folder: Path, text: str) -> Skill:
    if not (found := _FRONT_MATTER.match(text)):
        raise NoSkill("has no front matter. Start it with name: and description: between two lines of ---.")
    fields = _fields(found[1])
    name = skill_name(fields.get("name") or folder.name)
    description = " ".join(fields.get("description", "").split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise NoSkill(f"needs a name of 1 to {LONGEST_NAME} letters, digits and hyphens.")
    if not 0 < len(description) <= LONGEST_DESCRIPTION:
        raise NoSkill(f"needs a description of up to {LONGEST_DESCRIPTION:,} characters: when to use it.")
    return Skill(
        name=name,
        description=description,
        body=text[found.end() :].strip(),
        folder=folder,
        is_listed=fields.get("disable-model-invocation", "").lower() != "true",
    )


def skill_name(written: str) -> str:
    """It names a folder in the sandbox."""
    return "-".join(re.findall(r"\w+", written.lower()))


def manuals_under(folder: Path, depth: int = 0) -> list[Path]:
    """Where a folder near the top holds none, the one that it lacks."""
    try:
        inside = sorted(path for path in folder.iterdir() if not path.name.startswith((".", "__")))
        if own := [path for path in inside if path.name.lower() == MANUAL.lower()]:
            return own[:1]
        groups = [path for path in inside if path.is_dir() and depth < DEEPEST]
    except OSError:
        groups = []
    found = [manual for group in groups for manual in manuals_under(group, depth + 1)]
    return found or ([folder / MANUAL] if depth <= 1 else [])


@cache
def shipped_skills() -> Mapping[str, Skill]:
    manuals = sorted(shipped.ROOT.glob(f"skills/*/{MANUAL}"))
    return {skill.name: skill for skill in (parsed(each.parent, each.read_text("utf-8")) for each in manuals)}


def _fields(front_matter: str) -> dict[str, str]:
    """Published skills often have a bare colon in a description, which YAML refuses and OpenClaw reads."""
    with suppress(yaml.YAMLError, RecursionError):
        if isinstance(fields := yaml.load(front_matter, yaml.CBaseLoader), dict):
            return {key: value for key, value in fields.items() if isinstance(value, str)}
    lines = re.findall(r"^([\w-]+):(.*(?:\n[ \t].*)*)", front_matter, re.MULTILINE)
    return {key: value.strip().lstrip(">|-").strip("\"'") for key, value in lines}


def _entries(folder: str | Path) -> Iterator[os.DirEntry[str]]:
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            yield entry
            if entry.is_dir(follow_symlinks=False) and not entry.name.startswith((".", "__pycache__")):
                yield from _entries(entry.path)
