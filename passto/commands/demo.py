import sys

import click

from passto.commands import logged


@click.command("demo")
@click.option("--say", metavar="TEXT", help="Send this instead of the sample request.")
@click.option(
    "--model",
    metavar="NAME_OR_URL",
    help="A Claude model, or the URL of an OpenAI-compatible endpoint. The default is a scripted model.",
)
@logged
def command(say: str | None, model: str | None) -> None:
    """Try PassTo in the terminal, with no token or key."""
    from passto.rehearsal.demo import run

    sys.exit(run(say, model))
