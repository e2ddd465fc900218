import click

from passto.commands import Live, configured


@click.command("check")
@configured
def command(live: Live) -> None:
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
    return [*table, f"Redis: {redis}"]
