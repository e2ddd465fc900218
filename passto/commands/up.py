import sys
from typing import TYPE_CHECKING

import click

from passto.commands import long_running

if TYPE_CHECKING:
    from config.live import LiveConfig


@click.command("up")
@long_running
def command(live: "LiveConfig") -> None:
    """Run everything: Redis, the Router and the workers."""
    import gc

    from passto import logs, processes
    from passto.supervisor import Supervisor

    logs.name_process("up")
    config = live.current
    redis = None if config.redis_url else processes.embedded_redis(config.data_dir)

    from passto.daemon import preload

    preload(config)
    # The collector writes to each object that it visits, which would copy the shared pages into every child.
    gc.collect()
    gc.freeze()
    sys.exit(Supervisor(processes.bots(live), foundation=redis, tick=live.refresh).run())
