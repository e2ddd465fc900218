"""The config that a troupe plays under: its own parts, and the stand-ins for all else."""

import re
import sys
import threading
from functools import partial
from pathlib import Path
from typing import Any

import yaml

from config.loading.live import LiveConfig
from config.loading.mistakes import ConfigError
from config.runtime.settings import Config, Meetings
from passto.demo import mail_server
from passto.demo.origin import repositories_in
from passto.demo.troupe import Settings, Troupe, with_defaults
from passto.rehearsal.telegram import MEMBER, Telegram
from passto.trees import each_text
from protocol.team import Role

GROUP = -1_000_000_000_001
MAIL = "mail"  # the MCP server

_SECRETS = ("api_key", "headers", "proxy")
_VARIABLE = "PASSTO_DEMO_SECRET_"


class StageConfig:
    """Follows the same files as the daemon, in the same way."""

    def __init__(self, path: Path, source: Path, secrets: dict[str, str]) -> None:
        self.secrets = secrets  # the variables that the daemon needs
        self._path, self._source = path, source
        self._lock = threading.Lock()
        self._mistake = ""
        self._seats: dict[str, str] = {}
        try:
            self._live = LiveConfig(path, path.parent, secrets)
        except ConfigError as error:
            raise ConfigError(self._retold(str(error))) from None
        self._note_seats()

    @property
    def current(self) -> Config:
        return self._live.current

    def mistake(self) -> str:
        """Why the files as they are now do not apply, if so."""
        self._refresh()
        return self._mistake

    def seats_by_remit(self) -> dict[str, str]:
        """Earlier remits too, as a meeting keeps the seats that it opened with."""
        self._refresh()
        return self._seats

    def _refresh(self) -> None:
        with self._lock:
            if change := self._live.refresh():
                self._mistake = self._retold(change.error or "")
                self._note_seats()

    def _note_seats(self) -> None:
        self._seats = self._seats | {seat.remit: name for name, seat in self.current.library.seats.items()}

    def _retold(self, mistakes: str) -> str:
        """The lines, the group and the variables are those of our copy, so only the keys can guide."""
        told = re.sub(rf"(?m)^{self._path.name}:\d+", lambda _: self._source.name, mistakes)
        told = re.sub(rf"has a bad value in {_VARIABLE}\d+", "is not valid", told)
        return told.replace(f"groups.{GROUP}.", "the first group's ")


def write_config(
    path: Path, troupe: Troupe, telegram: Telegram, script_url: str, port: int | None, *, mail: bool = True
) -> StageConfig:
    """Also gives each agent its bot. Models' secrets become variables, so that none is on disk."""
    server = {"command": [sys.executable, "-P", mail_server.__file__], "cwd": str(path.parent)}
    settings = _verbatim(
        {
            **troupe.sections,
            "data_dir": "data",
            "operators": [MEMBER],
            "telegram": {"api_root": telegram.url, "group_messages_per_minute": 6000},
            "http": port and {"listen": f"127.0.0.1:{port}"},
            "mcp_servers": {MAIL: server} if mail else {},
            "repositories": repositories_in(path.parent, GROUP),
            "models": {} if troupe.models else _scripted(troupe, script_url),
            "agents": {name: _agent(troupe, name, telegram, mail) for name in troupe.agents},
            "groups": {GROUP: troupe.group},
        }
    )
    source, secrets = troupe.source or path, dict[str, str]()
    for name, model in troupe.models.items():
        own = {key: model[key] for key in _SECRETS if model.get(key)}
        settings["models"][name] = _verbatim(model) | each_text(partial(_moved, secrets), own)
    path.write_text(yaml.safe_dump(settings, sort_keys=False), "utf-8")
    if troupe.source:
        # A folder that the config names must exist. The default one may come later.
        seats = Meetings().seats_dir
        (path.parent / seats).symlink_to(source.parent / seats)
    return StageConfig(path, source, secrets)


def _scripted(troupe: Troupe, url: str) -> dict[str, Settings]:
    """A model for each agent, whose id tells the script who asks, and one under each name that seats use."""
    parts = dict.fromkeys(troupe.model_names, next(iter(troupe.agents), "")) | {
        f"script for {name}": name for name in troupe.agents
    }
    free = {"input": 0, "output": 0}
    script = {"provider": "openai", "base_url": url, "price": free}  # Anthropic's SDK would double the start
    return {name: script | {"model": part} for name, part in parts.items()}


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
    return each_text(lambda text: text.replace("${", "$${"), value)


def _moved(variables: dict[str, str], secret: str) -> str:
    """Puts it among the variables, and gives what refers to it."""
    variables[name := f"{_VARIABLE}{len(variables)}"] = secret
    return f"${{{name}}}"
