import sys

import click

from passto.commands import FAILURE, Live, configured


@click.command("status")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@configured
def command(live: Live, as_json: bool) -> None:
    """Show processes, polls, queues, tasks, spend and refusals.

    Exits with 1 if a process is down or a bot is not heard.
    """
    from config.runtime.wording import words_in
    from passto.stores import reached
    from protocol.team import ENGLISH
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
