"""`python -m bench [NAMES]`. Each module of `bench.measures` is the measurement of its name."""

import pkgutil
import time
from importlib import import_module

import click

from bench import figures, measures
from bench.rig import new_rig

MEASURES = {
    module.name: import_module(f"{measures.__name__}.{module.name}")
    for module in pkgutil.iter_modules(measures.__path__)
}


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(MEASURES)))
@click.option(
    "--scale",
    type=click.FloatRange(0, min_open=True),
    default=1.0,
    help="Multiplies every count, for a quick look.",
)
def main(names: tuple[str, ...], scale: float) -> None:
    """Measure PassTo beside a bare bot. Without names, all but the long measurements run."""
    started, missed = time.monotonic(), 0
    click.echo(f"{figures.hardware()}, {figures.load()}, scale {scale:g}\n\n{figures.HEADING}")
    for name in names or [name for name, module in MEASURES.items() if not hasattr(module, "LONG")]:
        with new_rig() as rig:
            for figure in MEASURES[name].measure(rig, lambda count: max(1, round(count * scale))):
                click.echo(figure.row())
                missed += figure.is_missed
        click.echo()
    click.echo(f"Targets missed: {missed}. Took {time.monotonic() - started:.0f} s, {figures.load()}")


main()
