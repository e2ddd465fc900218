from pathlib import Path

import click

from passto.commands import Live, configured
from passto.obstacle import Obstacle


@click.command("backup")
@click.argument("file", type=click.Path(path_type=Path, dir_okay=False))
@click.option("--force", is_flag=True, help="Replace FILE if it exists.")
@configured
def command(live: Live, file: Path, force: bool) -> None:
    """Write all stored data to FILE, also while PassTo runs."""
    from passto import archive
    from passto.stores import reached

    if file.exists() and not force:
        raise Obstacle(f"{file} exists. Choose another name, or add --force.")
    with reached(live.current) as store:
        store.open()
        archive.write(file, store.snapshots().read(), store.now())
    click.echo(f"Wrote {file} ({file.stat().st_size:,} bytes).")
