"""The findings, as lines for an operator or as JSON for a bug report."""

import json
import platform
from collections import Counter
from importlib.metadata import version
from urllib.parse import urlsplit

import click

from config.runtime.proxy import proxy_for
from config.runtime.settings import Config, Model, Telegram
from passto.doctor.findings import Finding, Level
from passto.screen import harmless
from workers.models.provider import url_of

_COLOURS = {Level.OK: "green", Level.WARN: "yellow", Level.FAIL: "red"}


class Report:
    """Lines are printed as they are found, and JSON at the end."""

    def __init__(self, *, as_json: bool, live: bool) -> None:
        self._as_json, self._live = as_json, live
        self._findings: list[Finding] = []

    @property
    def is_ok(self) -> bool:
        return all(finding.level is not Level.FAIL for finding in self._findings)

    def add(self, finding: Finding) -> None:
        finding = Finding(finding.level, *map(harmless, finding[1:]))
        if finding in self._findings:  # a fault of Telegram or of a group is found by every bot
            return
        self._findings.append(finding)
        if not self._as_json:
            level = click.style(f"{finding.level:4}", fg=_COLOURS[finding.level], bold=True)
            click.echo(f"{level}  {finding.subject}: {finding.text}")
            if finding.fix:
                click.echo(f"      Fix: {finding.fix}")

    def end(self, config: Config | None) -> None:
        if self._as_json:
            click.echo(json.dumps(self._whole(config), indent=2, ensure_ascii=False))
        elif config:
            levels = Counter(finding.level for finding in self._findings)
            failures = _counted(levels[Level.FAIL], "failure")
            click.echo(f"\n{failures.capitalize()}, {_counted(levels[Level.WARN], 'warning')}.")

    def _whole(self, config: Config | None) -> dict[str, object]:
        return {
            "ok": self.is_ok,
            "live": self._live,
            "passto": version("passto"),
            "python": platform.python_version(),
            "system": f"{platform.system()} {platform.machine()}",
            "telegram": _route(config.telegram.api_root, config.telegram) if config else None,
            "models": {name: _about(model) for name, model in config.models.items()} if config else {},
            "findings": [each._asdict() | {"level": each.level.lower()} for each in self._findings],
        }


def _about(model: Model) -> dict[str, object]:
    named = {"provider": model.provider, "api": model.api, "model": harmless(model.model)}
    return named | _route(url_of(model), model)


def _route(url: str, settings: Model | Telegram) -> dict[str, object]:
    """Only the host, since a URL's other parts may hold a key."""
    return {"host": urlsplit(url).hostname, "proxy": bool(proxy_for(url, settings.proxy))}


def _counted(number: int, noun: str) -> str:
    return f"{number or 'no'} {noun}{'' if number == 1 else 's'}"
