import click

from passto.commands import Live, long_running


@click.command("worker")
@click.argument("name")
@long_running
def command(live: Live, name: str) -> None:
    """Run the worker of the agent NAME alone."""
    config = live.current
    workers = {agent.casefold(): agent for agent in config.agents if agent != config.router}
    if name.casefold() == config.router.casefold():
        raise click.UsageError(f"{name} is the Router. Start it with `passto router`.")
    if not (worker := workers.get(name.casefold())):
        raise click.UsageError(f'There is no worker "{name}". The config has: {", ".join(workers.values())}.')

    from passto import logs
    from passto.daemon import run_worker

    logs.name_process(worker)
    run_worker(live, worker)
