import sys
from pathlib import Path

import click

from passto.commands import FAILURE, Live, configured


@click.command("ask", context_settings={"default_map": {"log_level": "error"}})
@click.argument("text")
@click.option("--group", type=click.IntRange(max=-1), required=True, metavar="ID", help="An admitted group.")
@click.option("--topic", type=click.IntRange(min=1), metavar="N", help="A topic of that group.")
@click.option(
    "--attach",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    multiple=True,
    metavar="PATH",
    help="A file for the team. Repeat it for more.",
)
@click.option(
    "--from", "source", metavar="NAME", help="Shown in the group. The default is this machine's name."
)
@click.option("--wait", is_flag=True, help="Print the result, and exit with 0 only if the task finished.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@configured
def command(
    live: Live,
    text: str,
    group: int,
    topic: int | None,
    attach: tuple[Path, ...],
    source: str | None,
    wait: bool,
    as_json: bool,
) -> None:
    """Start a task in a group, from a script.

    Prints the task's id. With - as TEXT, the request is read from the standard input.
    """
    import socket

    from config.runtime.decoding import plain_text
    from passto.asking import Outcome, hand_in, outcome_of
    from passto.screen import harmless
    from passto.stores import reached
    from protocol.core.steps import Status

    def show(said: str, *, err: bool = True) -> None:
        is_terminal = (sys.stderr if err else sys.stdout).isatty()
        click.echo("\n".join(map(harmless, said.splitlines())) if err or is_terminal else said, err=err)

    if text == "-":
        if (piped := plain_text(sys.stdin.buffer.read())) is None:
            raise click.UsageError("The standard input is not text. Give a file with --attach.")
        text = piped.text
    with reached(live.current, start=False) as store:
        store.open()
        task = hand_in(store, live.current, group, topic, text, source or socket.gethostname(), attach, show)
        outcome = Outcome(task=task, status=Status.RUNNING)
        if wait:
            show(f"Started {task}.")
            outcome = outcome_of(store, task, show)
    if as_json:
        click.echo(outcome.model_dump_json(indent=2))
    elif not wait:
        click.echo(task)
    elif outcome.is_finished:
        show(outcome.deliverable or "\n".join(outcome.conclusions), err=False)
    else:
        status = "incomplete" if outcome.status is Status.FINISHED else outcome.status
        show(f"{task} did not finish: its status is {status}.\n{outcome.summary}")
    sys.exit(FAILURE if wait and not outcome.is_finished else 0)
