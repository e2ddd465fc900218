import sys

import click

from passto.commands import Live, long_running


@click.command("redis")
@long_running
def command(live: Live) -> None:
    """Run the embedded Redis alone."""
    import structlog

    from passto import logs, processes
    from passto.supervisor import Supervisor

    logs.name_process("redis")
    if live.current.redis_url:
        # It stays, because honcho ends every process when one exits.
        structlog.get_logger().info("redis.not_needed", reason="redis_url is set. Idling until stopped.")
        redis = None
    else:
        redis = processes.embedded_redis(live.current.data_dir)
    sys.exit(Supervisor(children=[], foundation=redis).run())
