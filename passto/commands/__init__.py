"""One module for each subcommand, with a click command named `command`, and here what they share.

`--help` imports every module, so each one imports its heavy parts inside the command.
"""

import functools
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

import click

from passto.obstacle import Obstacle

if TYPE_CHECKING:
    from config.loading.live import LiveConfig

Action = Callable[..., None]
Live: TypeAlias = "LiveConfig"  # for the commands' signatures, since the class itself is a heavy part

FAILURE = 1
MISTAKE = 2

config_option = click.option(
    "--config",
    "flag",
    type=click.Path(path_type=Path, readable=False),
    metavar="PATH",
    help="The config file. The default is PASSTO_CONFIG, else config/passto.yaml.",
)


def logged(action: Action) -> Action:
    """Adds `--log-level`, starts the log, and turns an operator's mistake into a line and an exit status."""

    @click.option(
        "--log-level",
        type=click.Choice(["debug", "info", "warning", "error"], case_sensitive=False),
        default="info",
        envvar="PASSTO_LOG_LEVEL",
        show_default=True,
        show_envvar=True,
        help="The least severe events to log.",
    )
    @functools.wraps(action)
    def run(log_level: str, **options: Any) -> None:
        from config.loading.mistakes import ConfigError
        from passto import logs
        from store.errors import StoreError

        logs.setup(log_level)
        try:
            action(**options)
        except (ConfigError, Obstacle, StoreError) as error:
            click.echo(logs.scrubbed(str(error)), err=True)
            sys.exit(MISTAKE if isinstance(error, ConfigError) else FAILURE)

    return run


def configured(action: Action) -> Action:
    """Does all that `logged` does, adds `--config`, and passes the loaded config as `live`."""

    @logged
    @config_option
    @functools.wraps(action)
    def run(flag: Path | None, **options: Any) -> None:
        from config.loading.live import LiveConfig
        from config.loading.load import locate
        from config.runtime.secrets import scrub
        from passto import logs

        live = LiveConfig(locate(flag))
        logs.scrub_with(lambda text: scrub(live.current, text))
        action(live=live, **options)

    return run


def long_running(action: Action) -> Action:
    """Makes a stop signal a clean exit from the first moment, and then does all that `configured` does."""
    action = configured(action)

    @functools.wraps(action)
    def run(**options: Any) -> None:
        from passto.signals import exit_on_stop_signal

        exit_on_stop_signal()
        action(**options)

    return run
