from pathlib import Path

import click

from passto.commands import Live, configured


@click.command("restore")
@click.argument("file", type=click.Path(path_type=Path))
@configured
def command(live: Live, file: Path) -> None:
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
