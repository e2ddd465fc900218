"""Who is on the stage: the demo's own team, or what a team's config says of theirs."""

from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from config.loading.document import Document
from config.loading.load import parse
from config.loading.mistakes import ConfigError, Keys
from config.loading.sources import Sources, path_from
from config.loading.variables import read_env_files, with_environment
from config.runtime.proxy import adopt_proxies, proxy_variables
from config.runtime.settings import OWN_TOOLS, AgentSettings, Config
from passto.demo.script import FOLDER

Settings = dict[str, Any]

# Named one by one, so that a section which reaches outside is never taken by default.
_TAKEN = ("timezone", "limits", "meetings", "fetch", "sandbox")
_LEFT_OUT = (
    *(name for name in Config.model_fields if name not in (*_TAKEN, "agents", "groups", "models")),
    "agents.*.token",
    "agents.*.groups",
    "groups.*.allow_from",
)


@dataclass(frozen=True)
class Troupe:
    """Parts of a config file, with whole paths and no variables."""

    agents: dict[str, Settings]
    group: Settings
    models: dict[str, Settings]  # real ones; with none, the script plays
    model_names: tuple[str, ...] = ("main",)  # that agents and seats may refer to
    sections: Settings = field(default_factory=dict)
    source: Path | None = None


def demo_troupe() -> Troupe:
    policies = [str(path) for path in sorted(FOLDER.glob("*/*.md"))]
    return Troupe({"router": {}, "brain": {}, "builder": {}}, {"policies": policies}, {})


def troupe_in(path: Path, *, real_models: bool) -> Troupe:
    """Never its tokens, admissions, Redis, data, port or MCP servers, so their variables need not be set."""
    path = path_from(Path.cwd(), path)
    from_files = read_env_files([Path.cwd(), path.parent], Sources())
    left_out = _LEFT_OUT if real_models else (*_LEFT_OUT, "models.*.*")
    document = _Taken(path, left_out, with_environment(from_files))
    if document.has_mistakes:
        raise document.error()
    data = document.data
    models = _section(path, data, "models")
    group = next(iter(_section(path, data, "groups").values()), {})
    troupe = Troupe(
        agents={name: _agent(path.parent, agent) for name, agent in _section(path, data, "agents").items()},
        group=_group(path.parent, group),
        models=models if real_models else {},
        model_names=tuple(models) or ("main",),
        sections={name: data[name] for name in _TAKEN if name in data} | _seats(path, data),
        source=path,
    )
    if real_models:
        if not models:
            raise ConfigError(f"{path.name} has no models. Add one, or leave --real-models out.")
        adopt_proxies(proxy_variables(from_files))
    return troupe


class _Taken(Document[Config]):
    """Reads only the first group, and no part that is left out, so that their variables need not be set."""

    def __init__(self, path: Path, left_out: tuple[str, ...], variables: dict[str, str]) -> None:
        self._left_out = [dotted.split(".") for dotted in left_out]
        self._has_group = False
        super().__init__(path.name, parse(path, Sources()), Config, variables)

    def key_for(self, written: str, shape: Any, keys: Keys, line: int) -> str | None:
        if keys == ("groups",):
            is_first, self._has_group = not self._has_group, True
            return written if is_first else None
        key = super().key_for(written, shape, keys, line)
        return None if any(_is_at(path, (*keys, key)) for path in self._left_out) else key


def _is_at(path: list[str], keys: tuple[object, ...]) -> bool:
    return len(path) == len(keys) and all(part in ("*", key) for part, key in zip(path, keys, strict=True))


def _section(path: Path, data: Settings, name: str) -> dict[str, Settings]:
    section = data.get(name, {})
    if isinstance(section, dict) and all(isinstance(entry, dict) for entry in section.values()):
        return section
    raise ConfigError(f"{path.name}: {name} needs an entry for each name, with key: value lines under it.")


def _agent(folder: Path, written: Settings) -> Settings:
    agent = dict(written)
    if "instructions_file" in agent:
        agent["instructions_file"] = str(path_from(folder, agent["instructions_file"]))
    if isinstance(skills := agent.get("skills"), str | list):
        agent["skills"] = [
            str(path_from(folder, each)) for each in ([skills] if isinstance(skills, str) else skills)
        ]
    if "tools" in agent:
        with suppress(ValueError):  # loading says what is wrong
            agent["tools"] = [tool for tool in AgentSettings(tools=agent["tools"]).tools if tool in OWN_TOOLS]
    return agent


def _group(folder: Path, written: Settings) -> Settings:
    policies = written.get("policies", [])
    paths = [
        str(path_from(folder, path)) for path in (policies if isinstance(policies, list) else [policies])
    ]
    return written | {"policies": paths}


def _seats(path: Path, data: Settings) -> Settings:
    if not isinstance(meetings := data.get("meetings"), dict) or "seats_dir" not in meetings:
        return {}
    return {"meetings": meetings | {"seats_dir": str(path_from(path.parent, meetings["seats_dir"]))}}


def with_defaults(name: str, agent: Settings) -> AgentSettings:
    """Only its role and tools. A role that is mistyped counts as none, until loading refuses it."""
    known = {key: agent[key] for key in ("role", "tools") if key in agent}
    try:
        return AgentSettings(**known).named(name, has_images=False)
    except ValueError:
        return AgentSettings()
