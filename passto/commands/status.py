import sys
from typing import TYPE_CHECKING

import click

from passto.commands import FAILURE, configured
from protocol.team import ENGLISH

if TYPE_CHECKING:
    from config.loading.live import LiveConfig


@click.command("status")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@configured
def command(live: "LiveConfig", as_json: bool) -> None:
    """Show processes, polls, queues, tasks, storage, spend and refusals.

    Exits with 1 if a process is down, a bot is not heard or the store is full.
    """
    from config.runtime.wording import words_in
    from passto.stores import reached
    from router.operating.overview import describe, overview

    config = live.current
    with reached(config, start=False) as store:
        store.open()
        view = overview(store, config)
    click.echo(
        view.model_dump_json(indent=2)
        if as_json
        else describe(view, words_in(ENGLISH), config.timezone).plain
    )
    sys.exit(0 if view.is_healthy else FAILURE)
