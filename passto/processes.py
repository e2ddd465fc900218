"""PassTo's processes, as children of a supervisor."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

import structlog

from config.live import LiveConfig
from passto.supervisor import GIVE_UP, Child
from store import server
from store.errors import StoreError

log = structlog.get_logger()


def embedded_redis(data_dir: Path) -> Child:
    """Raises at once if the server cannot be had or the folder is taken, so that nothing else starts."""
    server.check_vacant(data_dir)
    server.find_server()
    return Child(
        "redis",
        partial(_run_or_give_up, server.serve, data_dir),
        hear=partial(server.report, data_dir),
        is_ready=partial(server.is_listening, data_dir),
    )


def bots(live: LiveConfig) -> list[Child]:
    from passto.daemon import run_router, run_worker

    config = live.current
    workers = [name for name in config.agents if name != config.router]
    return [
        Child(config.router, partial(_run_or_give_up, run_router, live)),
        *(Child(name, partial(_run_or_give_up, run_worker, live, name)) for name in workers),
    ]


def _run_or_give_up(run: Callable[..., object], *arguments: object) -> None:
    try:
        run(*arguments)
    except StoreError as error:
        log.error("store.refused", reason=str(error))
        sys.exit(GIVE_UP)
