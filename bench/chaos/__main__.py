import sys
import time
from pathlib import Path

import click

from bench.chaos import faults
from bench.chaos.relays import RELAYS
from bench.chaos.trial import LOG_LEVEL, Trial
from bench.rig import new_rig


@click.command(context_settings={"show_default": True})
@click.option("--seed", default=1)
@click.option("--relays", type=click.IntRange(1), default=1000)
@click.option("--faults", "count", type=click.IntRange(0), default=100)
@click.option("--keep", type=click.Path(path_type=Path), help="A new folder to leave the logs and data in.")
def main(seed: int, relays: int, count: int, keep: Path | None) -> None:
    """Run relays on real processes under random kills, pauses and outside faults."""
    started = time.monotonic()
    with new_rig(keep) as rig:
        trial = Trial(rig, RELAYS, seed)
        rig.up(LOG_LEVEL)
        trial.run(relays, faults.plan(trial, seed, relays, count))
        rig.close()
        click.echo(f"Seed {seed}, {time.monotonic() - started:.0f} s")
        sys.exit(0 if trial.verdict() else 1)


main()
