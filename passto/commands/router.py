from typing import TYPE_CHECKING

import click

from passto.commands import long_running

if TYPE_CHECKING:
    from config.loading.live import LiveConfig


@click.command("router")
@long_running
def command(live: "LiveConfig") -> None:
    """Run the Router alone."""
    from passto import logs
    from passto.daemon import run_router

    logs.name_process(live.current.router)
    run_router(live)
