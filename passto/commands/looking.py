"""How things stand: the config, the team, a task and the console."""

import json
import sys

import click

from passto.commands import FAILURE, Live, configured
from passto.obstacle import Obstacle


@click.command
@configured
def check(live: Live) -> None:
    """Check the config, without the network."""
    from config.loading.checks import warnings
    from passto.logs import scrubbed

    for line in [f"{live.path} is valid.", *_summary(live)]:
        click.echo(scrubbed(line))
    for warning in warnings(live.current):
        click.echo(click.style("Warning: ", fg="yellow") + scrubbed(warning))


def _summary(live: Live) -> list[str]:
    config = live.current
    rows = [("agent", "role", "model", "groups", "token")]
    for name, agent in config.agents.items():
        groups = ", ".join(map(str, agent.groups)) or "none"
        policy = f"allowlist: {groups}" if agent.group_policy == "allowlist" else agent.group_policy
        model = config.models[agent.model].model
        rows.append((name, agent.role, model, policy, "set" if agent.token else "none"))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    table = ["  " + "  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    redis = "the server at redis_url" if config.redis_url else f"embedded, in {config.data_dir}"
    skills = [f"Skills of {name}: {', '.join(own)}" for name, own in config.library.skills.items() if own]
    return [*table, *skills, f"Redis: {redis}"]


@click.command
def schema() -> None:
    """Print the config's JSON Schema, for editors."""
    from config.loading.schema import schema

    click.echo(json.dumps(schema(), indent=2))


@click.command
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@configured
def status(live: Live, as_json: bool) -> None:
    """Show processes, polls, queues, tasks, storage, spend and refusals.

    Exits with 1 if a process is down, a bot is not heard or the store is full.
    """
    from config.runtime.wording import words_in
    from passto.stores import reached
    from protocol.team import ENGLISH
    from router.operating.overview import describe, overview

    config = live.current
    with reached(config, start=False) as store:
        store.open()
        view = overview(store, config)
    click.echo(
        view.model_dump_json(indent=2)
        if as_json
        else describe(view, words_in(ENGLISH), config.timezone).plain
    )
    sys.exit(0 if view.is_healthy else FAILURE)


@click.command
@click.argument("task_id", metavar="ID")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@configured
def task(live: Live, task_id: str, as_json: bool) -> None:
    """Show one task's timeline."""
    from config.runtime.wording import words_in
    from passto.stores import reached
    from protocol.team import ENGLISH
    from router.operating.timeline import describe, timeline

    config, words = live.current, words_in(ENGLISH)
    with reached(config) as store:
        store.open()
        if (task := store.tasks.get("T" + task_id.upper().removeprefix("T"))) is None:
            raise Obstacle(
                f"There is no task {task_id}. Ids look like T12. Ended tasks go after limits.retention."
            )
        view = timeline(store, task, words)
    click.echo(view.model_dump_json(indent=2) if as_json else describe(view, words, config.timezone).plain)


@click.command
@click.option("--sign-out", is_flag=True, help="Sign every browser out instead, and void the unused links.")
@configured
def console(live: Live, sign_out: bool) -> None:
    """Print a one-time link that signs a browser in to the console."""
    from config.loading.mistakes import ConfigError
    from passto.stores import reached
    from passto.web.links import sign_in_link
    from protocol.units import MINUTE
    from store.sessions import LINK_LIFE

    config = live.current
    if config.http is None and not sign_out:
        raise ConfigError(
            'The console is off. Add `http: {listen: "127.0.0.1:8480"}` to the config, and restart PassTo.'
        )
    with reached(config, start=sign_out) as store:
        store.open()
        if sign_out:
            store.sessions.end_all()
            click.echo("Every browser is signed out.")
        else:
            click.echo(sign_in_link(store, config))
            click.echo(f"The link works once, within {LINK_LIFE / MINUTE:.0f} minutes.", err=True)
