from pathlib import Path
from typing import TYPE_CHECKING

import click

from passto.commands import configured

if TYPE_CHECKING:
    from config.loading.live import LiveConfig


@click.command("restore")
@click.argument("file", type=click.Path(path_type=Path))
@configured
def command(live: "LiveConfig", file: Path) -> None:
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
