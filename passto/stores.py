"""Reaches a team's store from a command, whether or not PassTo is running."""

import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from config.runtime.settings import Config
from passto.obstacle import Obstacle
from store import server
from store.errors import Outage, StoreError
from store.store import Store

_SERVE = "import pathlib, sys, store.server; store.server.serve(pathlib.Path(sys.argv[1]))"


def url_of(config: Config) -> str:
    return config.redis_url.get_secret_value() if config.redis_url else server.socket_url(config.data_dir)


@contextmanager
def reached(config: Config, *, start: bool = True) -> Iterator[Store]:
    """With `start`, an embedded server that is not running is run for as long as it is needed."""
    with ExitStack() as stack:
        store = stack.enter_context(closing(Store(url_of(config))))
        try:
            if start and not config.redis_url and not server.is_listening(config.data_dir):
                stack.enter_context(_embedded(config.data_dir, store))
            yield store
        except Outage as outage:
            if not (start or config.redis_url):
                raise Obstacle("PassTo is not running. Start it with `passto up`.") from None
            fix = (
                "Check redis_url, and that the server runs."
                if config.redis_url
                else "Start it with `passto up`."
            )
            raise StoreError(f"Redis cannot be used ({str(outage).rstrip('.')}). {fix}") from None


@contextmanager
def _embedded(data_dir: Path, store: Store) -> Iterator[None]:
    server.check_vacant(data_dir)
    server.find_server()
    with subprocess.Popen(
        [sys.executable, "-P", "-c", _SERVE, data_dir], stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            while not store.answers():
                if process.poll() is not None:
                    for line in process.stdout or ():
                        server.report(data_dir, line)
                    raise StoreError("The embedded Redis did not start. The lines above say why.")
                time.sleep(0.02)
            yield
        finally:
            process.terminate()
