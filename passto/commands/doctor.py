import sys
from pathlib import Path

import click

from passto.commands import FAILURE, config_option, logged
from passto.lasting import lasting


# The findings say all that the log's warnings would.
@click.command("doctor", context_settings={"default_map": {"log_level": "error"}})
@config_option
@logged
def command(flag: Path | None) -> None:
    """Check the bots, the groups, Redis, the models and the tools."""
    from config.loading.load import locate

    with lasting():
        from passto.doctor.checkup import checkup

    if not checkup(locate(flag)):
        sys.exit(FAILURE)
