import sys

import click

from passto.commands import Live, long_running


@click.command("up")
@long_running
def command(live: Live) -> None:
    """Run everything: Redis, the Router and the workers."""
    from passto import logs, processes

    logs.name_process("up")
    sys.exit(processes.run_all(live))
