"""Copies the skills that each agent had, so that the team no longer needs OpenClaw's folders."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from config.loading.mistakes import masked
from config.loading.skills import read_skills
from config.loading.sources import Sources
from config.runtime.skills import MANUAL, Skill, skill_name
from passto.openclaw.draft import Draft
from passto.openclaw.roles import unused
from passto.openclaw.shape import Agent
from passto.openclaw.source import Source


@dataclass
class Skills:
    source: Source
    draft: Draft
    copies: dict[Path, str] = field(default_factory=dict)  # by the original's folder

    def carry(self, name: str, agent: Agent, workspace: Path) -> list[str]:
        """Gives the folders of the copies."""
        config, found = self.source.config, self._found(workspace)
        listed = config.agents.defaults.skills if agent.skills is None else agent.skills
        off = {skill_name(key) for key, entry in config.skills.entries.items() if not entry.enabled}
        wanted = [each for each in (found if listed is None else map(skill_name, listed)) if each not in off]
        for absent in (each for each in wanted if each not in found):
            self.draft.left_behind.append(f"The skill {masked(absent)}: it is in none of your own folders.")
        copies = {each: copy for each in wanted if each in found and (copy := self._copy(found[each]))}
        if copies:
            self.draft.skills.append(f"{name}: {', '.join(copies)}")
        return list(copies.values())

    def _found(self, workspace: Path) -> dict[str, Skill]:
        found: dict[str, Skill] = {}
        for root in filter(os.path.isdir, self._roots(workspace)):
            skills, faults = read_skills([root], self.source.folder, Sources())
            found = skills | found
            self.draft.left_behind += faults
        return dict(sorted(found.items()))

    def _roots(self, workspace: Path) -> Iterator[Path]:
        """In OpenClaw's order: of two skills with one name, the first counts."""
        yield from (workspace / "skills", workspace / ".agents/skills")
        yield from map(
            self.source.path, ("~/.agents/skills", "skills", *self.source.config.skills.load.extra_dirs)
        )

    def _copy(self, skill: Skill) -> str | None:
        if skill.folder in self.copies:
            return self.copies[skill.folder]
        files = [file for file in skill.files() if os.access(skill.folder / file, os.R_OK)]
        if MANUAL.lower() not in map(str.lower, files):
            self.draft.left_behind.append(f"The skill {skill.name}: its {MANUAL} is a link.")
            return None
        copy = self.copies[skill.folder] = unused(f"skills/{skill.name}", self.copies.values())
        self.draft.files |= {f"{copy}/{file}": skill.folder / file for file in files}
        return copy
