"""The processes: all of them, or one alone."""

import sys

import click

from passto.commands import Live, long_running


@click.command
@long_running
def up(live: Live) -> None:
    """Run everything: Redis, the Router and the workers."""
    from passto import logs, processes

    logs.name_process("up")
    sys.exit(processes.run_all(live))


@click.command
@long_running
def router(live: Live) -> None:
    """Run the Router alone."""
    from passto import logs
    from passto.daemon import run_router

    logs.name_process(live.current.router)
    run_router(live)


@click.command
@click.argument("name")
@long_running
def worker(live: Live, name: str) -> None:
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


@click.command
@long_running
def redis(live: Live) -> None:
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
