import click

from passto.commands import Live, configured
from passto.obstacle import Obstacle


@click.command("task")
@click.argument("task_id", metavar="ID")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@configured
def command(live: Live, task_id: str, as_json: bool) -> None:
    """Show one task's timeline."""
    from config.runtime.wording import words_in
    from passto.stores import reached
    from protocol.team import ENGLISH
    from router.operating.timeline import describe, timeline

    config, words = live.current, words_in(ENGLISH)
    with reached(config) as store:
        store.open()
        if (task := store.tasks.get("T" + task_id.upper().removeprefix("T"))) is None:
            raise Obstacle(
                f"There is no task {task_id}. Ids look like T12. Ended tasks go after limits.retention."
            )
        view = timeline(store, task, words)
    click.echo(view.model_dump_json(indent=2) if as_json else describe(view, words, config.timezone).plain)
