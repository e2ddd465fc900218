import sys
from typing import TYPE_CHECKING

import click

from passto.commands import long_running

if TYPE_CHECKING:
    from config.loading.live import LiveConfig


@click.command("up")
@long_running
def command(live: "LiveConfig") -> None:
    """Run everything: Redis, the Router and the workers."""
    from passto import logs, processes

    logs.name_process("up")
    sys.exit(processes.run_all(live))
