import sys
import time
from itertools import cycle, islice
from pathlib import Path
from random import Random

import click

from bench.chaos import faults
from bench.chaos.files import LargeFile
from bench.chaos.findings import Workload
from bench.chaos.meetings import MEETINGS
from bench.chaos.relays import RELAYS
from bench.chaos.schedules import SCHEDULES
from bench.chaos.trial import LOG_LEVEL, Trial
from bench.rig import new_rig


@click.command(context_settings={"show_default": True})
@click.option("--seed", default=1)
@click.option("--relays", type=click.IntRange(1), default=1000)
@click.option("--meetings", type=click.IntRange(0), show_default="one for twenty relays")
@click.option("--files", type=click.IntRange(0), show_default="one for twenty relays")
@click.option("--schedules", type=click.IntRange(0), show_default="one for ten relays")
@click.option("--faults", "count", type=click.IntRange(0), default=100)
@click.option("--keep", type=click.Path(path_type=Path), help="A new folder to leave the logs and data in.")
def main(
    seed: int,
    relays: int,
    meetings: int | None,
    files: int | None,
    schedules: int | None,
    count: int,
    keep: Path | None,
) -> None:
    """Run relays, meetings and schedules on real processes under random kills, pauses and outside faults."""
    started = time.monotonic()
    meetings = relays // 20 if meetings is None else meetings
    work: list[Workload] = [*islice(cycle(RELAYS), relays), *islice(cycle(MEETINGS), meetings)]
    work += [LargeFile()] * (relays // 20 if files is None else files)
    work += islice(cycle(SCHEDULES), relays // 10 if schedules is None else schedules)
    Random(f"{seed} work").shuffle(work)
    with new_rig(keep) as rig:
        rig.keep_the_real_pace()
        trial = Trial(rig, work, seed)
        rig.up(LOG_LEVEL)
        trial.run(len(work), faults.plan(trial, seed, len(work), count))
        rig.close()
        click.echo(f"Seed {seed}, {relays} relays, {meetings} meetings, {time.monotonic() - started:.0f} s")
        sys.exit(0 if trial.verdict() else 1)


main()
