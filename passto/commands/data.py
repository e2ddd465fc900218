"""What is stored: its backup, its restore and the ledger's export."""

import io
import sys
from pathlib import Path

import click

from passto.commands import Live, configured
from passto.obstacle import Obstacle


@click.command
@click.argument("file", type=click.Path(path_type=Path, dir_okay=False))
@click.option("--force", is_flag=True, help="Replace FILE if it exists.")
@configured
def backup(live: Live, file: Path, force: bool) -> None:
    """Write all stored data to FILE, also while PassTo runs."""
    from passto import archive
    from passto.stores import reached

    if file.exists() and not force:
        raise Obstacle(f"{file} exists. Choose another name, or add --force.")
    with reached(live.current) as store:
        store.open()
        archive.write(file, store.snapshots().read(), store.now())
    click.echo(f"Wrote {file} ({file.stat().st_size:,} bytes).")


@click.command
@click.argument("file", type=click.Path(path_type=Path))
@configured
def restore(live: Live, file: Path) -> None:
    """Fill an empty store from the backup in FILE."""
    from passto import archive
    from passto.stores import reached
    from protocol.wording import clock_time

    manifest = archive.check(file)
    with reached(live.current) as store:
        snapshots = store.snapshots()
        snapshots.check_vacant()
        snapshots.write(archive.read(file))
    click.echo(
        f"Restored the backup of {clock_time(manifest.taken, 0, live.current.timezone)}. Now start PassTo."
    )


@click.command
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
def ledger(live: Live, form: str, group: int | None) -> None:
    """Print the decisions and their outcomes."""
    from config.runtime.policy import zone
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
        entries = (
            (chat.id, zone(live.current, chat), each) for chat in chats for each in store.ledger.every(chat)
        )
        out = io.TextIOWrapper(sys.stdout.buffer, "utf-8", newline="")  # whatever the terminal's encoding
        try:
            FORMATS[form](entries, out)
        finally:
            out.detach()
