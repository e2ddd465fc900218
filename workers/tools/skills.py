"""The read_skill tool, and the skills' folders as a command sees them."""

import asyncio
from collections.abc import Iterable, Iterator

from config.runtime.secrets import scrub
from config.runtime.skills import MANUAL, Skill, skill_name
from config.runtime.values import nearest
from protocol.tools import ToolResult
from workers.tools.context import Context, ToolError
from workers.tools.files import readable
from workers.tools.parts import part_of, shortened
from workers.tools.paths import LARGEST_FILE

_SHOWN_NAMES = 2000


async def read_skill(context: Context, /, name: str, path: str = "", offset: int = 0) -> ToolResult:
    skills = context.config.skills_of(context.agent)
    if not (skill := skills.get(skill_name(name))):
        match = nearest(name[:200], skills)
        fix = f"Did you mean {match}?" if match else "Use one of those that are listed."
        raise ToolError(f"You have no skill named {name[:100]}. {fix}")
    files = [file for file in await asyncio.to_thread(skill.files) if file.lower() != MANUAL.lower()]
    path = path.removeprefix(f"{skill.home}/").removeprefix("./")
    if path in files:
        text, note = await readable(path, await asyncio.to_thread(_content, skill, path))
    elif path in ("", MANUAL):
        text, note = skill.body.replace("{baseDir}", skill.home), _about(context, skill, files)
    else:
        raise ToolError(f"{skill.name} has no file {path[:200]}. {_about(context, skill, files)}")
    whole = await asyncio.to_thread(scrub, context.config, text + (note and f"\n[{note}]"))
    return ToolResult(text=part_of(whole, offset) or "[It has no text.]")


def mounts(skills: Iterable[Skill]) -> Iterator[str]:
    """Bubblewrap's arguments. Each folder is read-only, and what is hidden in it is covered."""
    for skill in skills:
        yield from ("--perms", "0755", "--dir", skill.home, "--ro-bind-try", str(skill.folder), skill.home)
        for name in skill.hidden():
            inside = f"{skill.home}/{name}"
            if (skill.folder / name).is_dir():
                yield from ("--tmpfs", inside, "--remount-ro", inside)
            else:
                yield from ("--ro-bind", "/dev/null", inside)


def _about(context: Context, skill: Skill, files: list[str]) -> str:
    if not files:
        return ""
    names = shortened(", ".join(files), _SHOWN_NAMES, f"There are {len(files)} in all.")
    has_shell = "shell" in context.config.agents[context.agent].tools
    use = f"A command finds them in {skill.home}, read-only." if has_shell else "You cannot run its scripts."
    return f"Its other files, which read_skill gives by path: {names}. {use}"


def _content(skill: Skill, path: str) -> bytes:
    file = skill.folder / path
    if file.stat().st_size > LARGEST_FILE:
        raise ToolError(f"{path} has more than {LARGEST_FILE // 10**6} MB, which is too much to read.")
    return file.read_bytes()
