"""The config that a troupe plays under: its own parts, and the stand-ins for all else."""

import os
import re
import sys
from pathlib import Path
from typing import Any

import yaml

from config.load import read
from config.mistakes import ConfigError
from config.settings import Config
from config.sources import Sources
from passto.demo import mail_server
from passto.demo.troupe import Settings, Troupe, with_defaults
from passto.rehearsal.telegram import MEMBER, Telegram
from protocol.team import Role

GROUP = -1_000_000_000_001
MAIL = "mail"  # the MCP server

_SECRETS = ("api_key", "headers", "proxy")


def write_config(
    path: Path, troupe: Troupe, telegram: Telegram, script_url: str, port: int | None, *, mail: bool = True
) -> Config:
    """Also gives each agent its bot. Models' keys go into the environment, so that none is on disk."""
    server = {"command": [sys.executable, "-P", mail_server.__file__], "cwd": str(path.parent)}
    settings = _verbatim(
        {
            **troupe.sections,
            "data_dir": "data",
            "operators": [MEMBER],
            "telegram": {"api_root": telegram.url, "group_messages_per_minute": 6000},
            "http": port and {"listen": f"127.0.0.1:{port}"},
            "mcp_servers": {MAIL: server} if mail else {},
            "models": {} if troupe.models else _scripted(troupe, script_url),
            "agents": {name: _agent(troupe, name, telegram, mail) for name in troupe.agents},
            "groups": {GROUP: troupe.group},
        }
    )
    for name, model in troupe.models.items():
        secrets = {key: _exported(model[key]) for key in _SECRETS if model.get(key)}
        settings["models"][name] = _verbatim(model) | secrets
    path.write_text(yaml.safe_dump(settings, sort_keys=False), "utf-8")
    try:
        return read(path, path.parent, Sources()).config
    except ConfigError as error:
        # The lines are those of our copy, so only the keys can guide.
        told = re.sub(rf"(?m)^{path.name}:\d+", lambda _: (troupe.source or path).name, str(error))
        raise ConfigError(told.replace(f"groups.{GROUP}.", "the first group's ")) from None


def _scripted(troupe: Troupe, url: str) -> dict[str, Settings]:
    """A model for each agent, whose id tells the script who asks, and one under each name that seats use."""
    parts = dict.fromkeys(troupe.model_names, next(iter(troupe.agents), "")) | {
        f"script for {name}": name for name in troupe.agents
    }
    free = {"input": 0, "output": 0}
    return {name: {"model": part, "base_url": url, "price": free} for name, part in parts.items()}


def _agent(troupe: Troupe, name: str, telegram: Telegram, mail: bool) -> Settings:
    agent, known = troupe.agents[name], with_defaults(name, troupe.agents[name])
    bot = telegram.add_bot(name, reads_all=known.role is Role.ROUTER)
    return (
        agent
        | {"token": bot.token, "groups": [GROUP]}
        | ({"tools": [*known.tools, MAIL]} if mail and known.role is Role.BUILDER else {})
        | ({} if troupe.models else {"model": f"script for {name}"})
    )


def _verbatim(value: Any) -> Any:
    """So that nothing in it is read as a variable."""
    match value:
        case str():
            return value.replace("${", "$${")
        case list():
            return [_verbatim(item) for item in value]
        case dict():
            return {key: _verbatim(item) for key, item in value.items()}
    return value


def _exported(secret: object) -> object:
    if isinstance(secret, dict):
        return {key: _exported(value) for key, value in secret.items()}
    os.environ[name := f"PASSTO_DEMO_SECRET_{len(os.environ)}"] = str(secret)
    return f"${{{name}}}"
