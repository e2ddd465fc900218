"""The command with stand-ins for the bots, which start in no time, for tests of the wiring alone."""

import os
import sys
import time
from pathlib import Path

import structlog

from passto.cli import main
from store import server
from store.errors import StoreError

log = structlog.get_logger()


def preload(config):
    log.info("preloading")
    while Path("slow").exists():
        time.sleep(0.01)


def run_worker(live, name):
    if Path("newer").exists():
        raise StoreError("A newer PassTo wrote this data.")
    key = live.current.models["main"].api_key.get_secret_value()
    log.info("running", bot=name, said=key, policy=live.current.agents["router"].group_policy)
    time.sleep(100)


def run_router(live, handover):
    run_worker(live, "the Router")


if __name__ == "__main__":
    sys.modules["passto.daemon"] = sys.modules[__name__]
    os.environ["PASSTO_START"] = "fork"  # a spawned child would import the real bots
    server.HANDOVER_SECONDS = 0.2
    main()
