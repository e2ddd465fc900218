"""PassTo's processes, as children of a supervisor."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

import structlog

from config.loading.live import LiveConfig
from config.loading.mistakes import ConfigError
from config.runtime.secrets import scrub
from passto import logs
from passto.handover import Handover
from passto.lasting import lasting
from passto.obstacle import Obstacle
from passto.supervisor import AGAIN, GIVE_UP, Child, Supervisor, spawns_here
from store import server
from store.errors import StoreError
from store.inbox import Alert

log = structlog.get_logger()


def embedded_redis(data_dir: Path) -> Child:
    """Raises at once if the server cannot be had or the folder is taken, so that nothing else starts."""
    server.check_vacant(data_dir)
    server.find_server()
    return Child(
        "redis",
        partial(_run_or_give_up, partial(server.serve_when_there_is_space, data_dir)),
        hear=partial(server.report, data_dir),
        is_ready=partial(server.is_listening, data_dir),
    )


def run_all(live: LiveConfig) -> int:
    """Runs until stopped. On an operator's yes it tries the edited config, and goes back if that fails."""
    status = _supervise(live, Handover())
    while status == AGAIN:
        trial = Handover(previous=live.current)
        trial.announce(Alert(phrase="restarted"))
        try:
            edited = live.successor()
            status = _supervise(edited, trial)
            problem = trial.failure if status == 1 else None
        except (ConfigError, StoreError) as error:
            problem = str(error)
        if problem is None:
            live = edited
            continue
        log.error("restart.failed", reason=problem, kept="the last good config")
        live.resume()
        way_back = Handover()
        way_back.announce(Alert(phrase="restart_failed", values={"reason": problem.rstrip(".")}))
        status = _supervise(live, way_back)
    return status


def _supervise(live: LiveConfig, handover: Handover) -> int:
    config = live.current
    _scrub_for(live)
    redis = None if config.redis_url else embedded_redis(config.data_dir)
    log.info("up.starting", config=str(live.path))

    if not spawns_here():
        with lasting():  # it takes seconds, so the line above is first
            from passto.daemon import preload
        preload(config)
    names = dict.fromkeys((config.router, *config.agents))
    bots = {name: partial(_run_agent, live, name, handover) for name in names}
    children = [Child(name, partial(_run_or_give_up, run, handover)) for name, run in bots.items()]

    def tick() -> None:
        live.refresh()
        handover.follow()

    return Supervisor(children, foundation=redis, tick=tick).run()


def _run_agent(live: LiveConfig, name: str, handover: Handover) -> None:
    _scrub_for(live)
    with lasting():
        from passto.daemon import run_router, run_worker

    if name == live.current.router:
        run_router(live, handover)
    else:
        run_worker(live, name)


def _scrub_for(live: LiveConfig) -> None:
    logs.scrub_with(lambda text: scrub(live.current, text))


def _run_or_give_up(run: Callable[[], object], handover: Handover | None = None) -> None:
    try:
        run()
    except (Obstacle, StoreError) as error:
        log.error("process.cannot_run", reason=str(error))
        if handover and handover.previous:
            handover.report(logs.scrubbed(str(error)))
        sys.exit(GIVE_UP)
