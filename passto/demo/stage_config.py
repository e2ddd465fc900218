"""The config that a troupe plays under: its own parts, and the stand-ins for all else."""

import re
import sys
import threading
from pathlib import Path
from typing import Any

import yaml
from pydantic import ValidationError

from config.loading.load import read
from config.loading.mistakes import ConfigError
from config.loading.sources import Sources
from config.runtime.settings import Config, Meetings, Model
from passto.demo import mail_server
from passto.demo.troupe import Settings, Troupe, with_defaults
from passto.rehearsal.telegram import MEMBER, Telegram
from protocol.team import Role

GROUP = -1_000_000_000_001
MAIL = "mail"  # the MCP server

_SECRETS = ("api_key", "headers", "proxy")
# Only the daemon is given the secrets. The demo reads this instead, which passes for each kind.
_WITHHELD = "http://withheld.invalid"


class StageConfig:
    """Follows the same files as the daemon, and like it keeps the last good config."""

    def __init__(self, path: Path, source: Path, secrets: dict[str, str]) -> None:
        self.secrets = secrets  # the variables that the daemon needs
        self._path, self._source = path, source
        self._lock = threading.Lock()
        self._mistake = ""
        self._seats: dict[str, str] = {}
        self._read()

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
            if self._sources.changed():
                try:
                    self._read()
                except ConfigError as error:
                    self._mistake = str(error)

    def _read(self) -> None:
        self._sources = Sources()
        try:
            self.current: Config = read(self._path, self._path.parent, self._sources).config
        except ConfigError as error:
            # The lines are those of our copy, so only the keys can guide.
            told = re.sub(rf"(?m)^{self._path.name}:\d+", lambda _: self._source.name, str(error))
            raise ConfigError(told.replace(f"groups.{GROUP}.", "the first group's ")) from None
        remits = {seat.remit: name for name, seat in self.current.library.seats.items()}
        self._seats, self._mistake = self._seats | remits, ""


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
            "models": {} if troupe.models else _scripted(troupe, script_url),
            "agents": {name: _agent(troupe, name, telegram, mail) for name in troupe.agents},
            "groups": {GROUP: troupe.group},
        }
    )
    source, secrets = troupe.source or path, dict[str, str]()
    for name, model in troupe.models.items():
        own = {key: model[key] for key in _SECRETS if model.get(key)}
        _check(own, f"{source.name}: models.{name}")
        settings["models"][name] = _verbatim(model) | _moved(own, secrets)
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


def _check(secrets: Settings, where: str) -> None:
    try:
        Model(model="any", **secrets)
    except ValidationError as error:
        first = error.errors()[0]
        fix = first.get("ctx", {}).get("error", "See docs/config.md for its form.")
        raise ConfigError(f"{where}.{first['loc'][0]} is not valid. {fix}") from None


def _moved(secret: Any, variables: dict[str, str]) -> Any:
    """Puts it among the variables, and gives what refers to it."""
    if isinstance(secret, dict):
        return {key: _moved(value, variables) for key, value in secret.items()}
    variables[name := f"PASSTO_DEMO_SECRET_{len(variables)}"] = str(secret)
    return f"${{{name}:-{_WITHHELD}}}"
