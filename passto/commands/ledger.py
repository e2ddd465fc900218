import io
import sys

import click

from passto.commands import Live, configured
from passto.obstacle import Obstacle


@click.command("ledger")
@click.option(
    "--format",
    "form",
    type=click.Choice(["markdown", "json", "csv"], case_sensitive=False),
    default="markdown",
    show_default=True,
    help="What to print.",
)
@click.option("--group", type=int, metavar="ID", help="Only this group's decisions.")
@configured
def command(live: Live, form: str, group: int | None) -> None:
    """Print the decisions and their outcomes."""
    from passto.ledger_export import FORMATS
    from passto.stores import reached

    with reached(live.current) as store:
        store.open()
        known = [store.chats.find(key) for key in store.ledger.groups()]
        chats = [chat for chat in known if group is None or group in chat.ids]
        if group is not None and not chats:
            others = ", ".join(str(chat.id) for chat in known) or "none yet"
            raise Obstacle(f"Group {group} has no decisions. Groups that have: {others}.")
        if not known:
            click.echo("No meeting has decided anything yet.", err=True)
        entries = ((chat.id, decision) for chat in chats for decision in store.ledger.every(chat))
        out = io.TextIOWrapper(sys.stdout.buffer, "utf-8", newline="")  # whatever the terminal's encoding
        try:
            FORMATS[form](entries, out, live.current.timezone)
        finally:
            out.detach()
