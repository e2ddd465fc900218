"""Runs every check at once, and prints what each found in a fixed order."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from functools import partial
from pathlib import Path

import click

from config.loading.load import load
from config.loading.mistakes import ConfigError
from config.runtime.secrets import scrub
from config.runtime.settings import Config
from passto import logs
from passto.doctor.accounts import check_account
from passto.doctor.admission import check_policy
from passto.doctor.findings import Finding, Level
from passto.doctor.models import check_model, models_in_use
from passto.doctor.proxies import check_proxy, proxies_in_use
from passto.doctor.storage import check_store
from passto.doctor.tools import check_sandbox, check_server
from passto.screen import harmless
from workers.models import preload

_COLOURS = {Level.OK: "green", Level.WARN: "yellow", Level.FAIL: "red"}


def checkup(path: Path) -> bool:
    """Whether nothing failed."""
    try:
        config = load(path)
    except ConfigError as error:
        for line in str(error).splitlines():
            _show(Finding(Level.FAIL, "config", line))
        return False
    logs.scrub_with(partial(scrub, config))
    _show(Finding(Level.OK, "config", f"{path} is valid."))
    # On the loop, these imports would use up the other checks' time.
    preload(config.models[name] for name in models_in_use(config))
    levels = Counter(finding.level for finding in asyncio.run(_report(config)))
    failures, warnings = _counted(levels[Level.FAIL], "failure"), _counted(levels[Level.WARN], "warning")
    click.echo(f"\n{failures.capitalize()}, {warnings}.")
    return not levels[Level.FAIL]


async def _report(config: Config) -> list[Finding]:
    shown: list[Finding] = []
    async for findings in _checks(config):
        for finding in findings:
            if finding not in shown:  # a fault of Telegram or of a group is found by every bot
                shown.append(finding)
                _show(finding)
    return shown


async def _checks(config: Config) -> AsyncIterator[list[Finding]]:
    stored = asyncio.create_task(asyncio.to_thread(check_store, config))

    async def followed(group: int) -> bool:
        return group in (await asyncio.shield(stored)).upgraded

    async def redis() -> list[Finding]:
        return (await stored).findings

    tokens = {name: agent.token.get_secret_value() for name, agent in config.agents.items() if agent.token}
    checks = [
        *(check_proxy(proxy, level) for proxy, level in proxies_in_use(config).items()),
        *(check_account(config, agent, token, followed) for agent, token in tokens.items()),
        redis(),
        *(check_model(config, name, level) for name, level in models_in_use(config).items()),
        check_sandbox(config),
        *(check_server(config, name) for name in config.mcp_servers),
    ]
    running = [asyncio.create_task(check) for check in checks]
    yield list(check_policy(config))
    for check in running:
        yield await check


def _show(finding: Finding) -> None:
    level = click.style(f"{finding.level:4}", fg=_COLOURS[finding.level], bold=True)
    click.echo(f"{level}  {harmless(f'{finding.subject}: {finding.text}')}")
    if finding.fix:
        click.echo(f"      Fix: {harmless(finding.fix)}")


def _counted(number: int, noun: str) -> str:
    return f"{number or 'no'} {noun}{'' if number == 1 else 's'}"
