"""Runs every check at once, and reports what each found in a fixed order."""

import asyncio
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from config.loading.load import load
from config.loading.mistakes import ConfigError
from config.runtime.secrets import scrub
from config.runtime.settings import Config
from passto import logs
from passto.doctor.accounts import check_account
from passto.doctor.admission import check_policy
from passto.doctor.findings import Finding, Level
from passto.doctor.models import check_model, models_in_use
from passto.doctor.proxies import check_proxy, check_trust, proxies_in_use
from passto.doctor.reports import Report
from passto.doctor.repositories import check_repository
from passto.doctor.services import check_images, check_search
from passto.doctor.speech import check_speech
from passto.doctor.storage import check_store
from passto.doctor.tools import check_sandbox, check_server
from workers.models import preload

if TYPE_CHECKING:
    from passto.doctor.live.plan import Plan


def loaded(path: Path, report: Report) -> Config | None:
    try:
        config = load(path)
    except ConfigError as error:
        for line in str(error).splitlines():
            report.add(Finding(Level.FAIL, "config", line))
        return None
    logs.scrub_with(partial(scrub, config))
    report.add(Finding(Level.OK, "config", f"{path} is valid."))
    return config


def checkup(config: Config, report: Report, live: "Plan | None") -> None:
    # On the loop, these imports would use up the other checks' time.
    preload(config.models[name] for name in models_in_use(config))
    asyncio.run(_check_all(config, report, live))


async def _check_all(config: Config, report: Report, live: "Plan | None") -> None:
    stored = asyncio.create_task(asyncio.to_thread(check_store, config))

    async def followed(group: int) -> bool:
        return group in (await asyncio.shield(stored)).upgraded

    async def redis() -> list[Finding]:
        return (await stored).findings

    tokens = {name: agent.token.get_secret_value() for name, agent in config.agents.items() if agent.token}
    models = {} if live else models_in_use(config)  # a live check's first call shows the same
    checks = [
        *(check_proxy(proxy, level) for proxy, level in proxies_in_use(config).items()),
        *(check_account(config, agent, token, followed) for agent, token in tokens.items()),
        redis(),
        *(check_model(config, name, level) for name, level in models.items()),
        check_speech(config),
        check_sandbox(config),
        check_search(config),
        check_images(config),
        *(check_repository(config, name) for name in config.repositories),
        *(check_server(config, name) for name in config.mcp_servers),
        *(live.checks() if live else ()),
    ]
    running = [asyncio.create_task(check) for check in checks]
    for finding in (*check_policy(config), *check_trust()):
        report.add(finding)
    for check in running:
        for finding in await check:
            report.add(finding)
