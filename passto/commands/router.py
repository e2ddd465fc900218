import click

from passto.commands import Live, long_running


@click.command("router")
@long_running
def command(live: Live) -> None:
    """Run the Router alone."""
    from passto import logs
    from passto.daemon import run_router

    logs.name_process(live.current.router)
    run_router(live)
