import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from passto.commands import FAILURE, config_option, logged
from passto.lasting import lasting

if TYPE_CHECKING:
    from config.runtime.settings import Config
    from passto.doctor.live.plan import Plan
    from passto.doctor.reports import Report


# The findings say all that the log's warnings would.
@click.command("doctor", context_settings={"default_map": {"log_level": "error"}})
@click.option("--live", is_flag=True, help="Also put each model through real work, and post to an operator.")
@click.option("--operator", type=int, metavar="ID", help="Whom --live posts to. The default is the first.")
@click.option("--timeout", metavar="TIME", default="5m", show_default=True, help="For each model in --live.")
@click.option("--install", is_flag=True, help="Download the sandbox's programs without asking.")
@click.option("--yes", is_flag=True, help="Do not ask before --live begins.")
@click.option(
    "--json", "as_json", is_flag=True, help="Print a report with no secret in it, for a bug report."
)
@config_option
@logged
def command(
    flag: Path | None, live: bool, operator: int | None, timeout: str, install: bool, yes: bool, as_json: bool
) -> None:
    """Check the bots, the groups, Redis, the models and the tools."""
    from config.loading.load import locate
    from protocol.units import seconds_in

    if not (seconds := seconds_in(timeout)):
        raise click.BadParameter("Use a number with s, m or h, such as 5m.", param_hint="--timeout")
    with lasting():
        from passto.doctor.checkup import checkup, loaded
        from passto.doctor.reports import Report

    report = Report(as_json=as_json, live=live)
    if config := loaded(locate(flag), report):
        _offer_download(config, report, agreed=install, ask=not (yes or as_json))
        checkup(config, report, _agreed_plan(config, operator, seconds, ask=not yes) if live else None)
    report.end(config)
    if not report.is_ok:
        sys.exit(FAILURE)


def _offer_download(config: "Config", report: "Report", *, agreed: bool, ask: bool) -> None:
    from passto.doctor.tools import download, needs_download

    if not needs_download(config):
        return
    offer = "The sandbox's programs are not installed, and take 1 GB or more. Download them now?"
    if agreed or (ask and sys.stdin.isatty() and click.confirm(offer, default=True, err=True)):
        click.echo("Installing the sandbox's programs. This can take a few minutes.", err=True)
        for finding in download(config):
            report.add(finding)


def _agreed_plan(config: "Config", operator: int | None, seconds: float, *, ask: bool) -> "Plan":
    """It is said on stderr, so that stdout can be JSON. With no terminal, --live is the yes."""
    from passto.doctor.live.plan import Plan
    from passto.screen import harmless

    if operator is not None and operator not in config.operators:
        raise click.BadParameter(
            f"Use one of the operators: {list(config.operators)}.", param_hint="--operator"
        )
    plan = Plan(config, operator, seconds)
    click.echo("\n".join(("", *map(harmless, plan.lines()), "")), err=True)
    if ask and sys.stdin.isatty():
        click.confirm("Go on?", default=True, abort=True, err=True)
    return plan
