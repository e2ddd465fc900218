"""From a path to a Config, or to a ConfigError that names every mistake."""

import os
import re
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

import yaml

from config.loading import checks, syntax
from config.loading.document import Document
from config.loading.imports import read_imports
from config.loading.mistakes import ConfigError, Mistake
from config.loading.policy_files import read_policy
from config.loading.seats import read_seats
from config.loading.skills import read_skills
from config.loading.sources import Sources, Unreadable, path_from
from config.loading.variables import read_env_files, with_environment
from config.runtime.proxy import adopt_proxies, proxy_variables
from config.runtime.settings import AgentSettings, Config, Library, Model, Price, Speech
from config.shipped import shipped
from protocol.team import Role

_NO_FOLDER = "There is no such folder. Give its path from the config's folder."


class Loaded(NamedTuple):
    config: Config
    proxies: dict[str, str]  # the proxy variables that .env sets


def locate(flag: Path | None) -> Path:
    return path_from(Path(), flag or os.environ.get("PASSTO_CONFIG") or "config/passto.yaml")


def load(path: Path) -> Config:
    config, proxies = read(path.absolute(), Path.cwd(), Sources())
    adopt_proxies(proxies)
    return config


def read(path: Path, working_folder: Path, sources: Sources, variables: Mapping[str, str] = {}) -> Loaded:
    """Changes only `sources`, which learns of every file tried. `variables` win over the environment."""
    root = parse(path, sources)
    from_files = read_env_files([working_folder, path.parent], sources)
    document = Document(path.name, root, Config, {**with_environment(from_files), **variables})
    written = document.validated()
    instructions, unread = _read_instructions(written, path.parent, sources)
    if unread:
        raise document.error(unread)
    config = _complete(written, path.parent, instructions)
    if mistakes := checks.mistakes(config):
        raise document.error(mistakes)
    config = config.with_library(_read_library(config, document, path.parent, sources))
    return Loaded(config, proxy_variables(from_files))


def parse(path: Path, sources: Sources) -> yaml.Node:
    start = f"Run `passto init`, or copy {files('config') / 'passto.example.yaml'} there."
    if (text := sources.read(path)) is None:
        cause = "is a folder, not a file" if path.is_dir() else "does not exist"
        raise ConfigError(f"{path} {cause}. {start} For a config elsewhere, give --config or PASSTO_CONFIG.")
    return syntax.parse(path.name, text, start)


def _read_instructions(
    config: Config, folder: Path, sources: Sources
) -> tuple[dict[str, str], list[Mistake]]:
    texts, mistakes = {}, []
    for name, agent in config.agents.items():
        if agent.instructions_file is None:
            continue
        keys = ("agents", name, "instructions_file")
        try:
            text = sources.read(path_from(folder, agent.instructions_file))
        except Unreadable as error:
            mistakes.append(Mistake(keys, f"That file {error.why}"))
            continue
        if agent.instructions:
            mistakes.append(Mistake(keys, "Keep one of the two.", "is set beside instructions"))
        elif text is None:
            mistakes.append(Mistake(keys, "There is no such file. Give its path from the config's folder."))
        elif not text.strip():
            mistakes.append(Mistake(keys, "That file is empty. Write the instructions in it."))
        else:
            texts[name] = text.strip()
    return texts, mistakes


def _read_library(config: Config, document: Document[Config], folder: Path, sources: Sources) -> Library:
    policies, mistakes = {}, []
    for chat, group in config.groups.items():
        paths = [path_from(folder, path) for path in group.policies]
        policies[chat], unread = read_policy(chat, paths, sources)
        mistakes += unread
    skills, left_out = {}, []
    for name, agent in config.agents.items():
        paths = [path_from(folder, path) for path in agent.skills]
        skills[name], faults = read_skills(paths, folder, sources)
        left_out += faults
        absent = (index for index, path in enumerate(paths) if not os.path.isdir(path))  # noqa: PTH112
        mistakes += (Mistake(("agents", name, "skills", index), _NO_FOLDER) for index in absent)
    seats = path_from(folder, config.meetings.seats_dir)
    if "seats_dir" in config.meetings.model_fields_set and not seats.is_dir():
        mistakes.append(Mistake(("meetings", "seats_dir"), _NO_FOLDER))
    if mistakes:
        raise document.error(mistakes)
    return Library(
        seats=read_seats(config, seats, sources),
        policies=policies,
        imports=read_imports(folder, sources),
        skills=skills,
        left_out=tuple(dict.fromkeys(left_out)),
    )


def _complete(config: Config, folder: Path, instructions: Mapping[str, str]) -> Config:
    """Fills in the defaults that depend on other settings and files."""
    agents = {name: _filled_in(each, config, instructions.get(name)) for name, each in config.agents.items()}
    models = {name: _priced(model) for name, model in config.models.items()}
    data_dir = Path(os.path.realpath(path_from(folder, config.data_dir)))
    servers = {
        name: server.model_copy(update={"cwd": path_from(folder, server.cwd)})
        for name, server in config.mcp_servers.items()
    }
    repositories = {
        name: each.model_copy(update={"url": str(path_from(folder, each.url))}) if each.is_local else each
        for name, each in config.repositories.items()
    }
    return config.model_copy(
        update={
            "repositories": repositories,
            "agents": agents,
            "models": models,
            "mcp_servers": servers,
            "data_dir": data_dir,
            "speech": config.speech and _with_its_model(config.speech, folder),
        }
    )


def _with_its_model(speech: Speech, folder: Path) -> Speech:
    """A folder becomes a whole path, by which it is told from a name."""
    model = speech.model or ("small" if speech.is_local else "gpt-transcribe")
    path = path_from(folder, model)
    if speech.is_local and (model.startswith((".", "~")) or os.path.isdir(path)):  # noqa: PTH112
        model = str(path)
    return speech.model_copy(update={"model": model})


def _filled_in(agent: AgentSettings, config: Config, instructions: str | None) -> AgentSettings:
    defaults = {"instructions": instructions or agent.instructions}
    # A relay never calls the Router's model, so a team need not choose one.
    no_choice = len(config.models) == 1 or agent.role is Role.ROUTER
    if "model" not in agent.model_fields_set and agent.model not in config.models and no_choice:
        defaults["model"] = next(iter(config.models), agent.model)
    return agent.model_copy(update=defaults)


def _priced(model: Model) -> Model:
    undated = re.sub(r"-\d{8}$", "", model.model)
    return model.model_copy(update={"price": model.price or _known_prices().get(undated)})


@cache
def _known_prices() -> dict[str, Price]:
    return {model: Price.model_validate(price) for model, price in shipped("prices.yaml").items()}
