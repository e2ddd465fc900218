"""The `passto` command. Each module of `passto.commands` is the subcommand of its name, with - for _."""

import pkgutil
from importlib import import_module

import click

from passto import commands


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name.replace("_", "-") for module in pkgutil.iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = import_module(f"{commands.__name__}.{cmd_name.replace('-', '_')}").command
        command.short_help = (command.help or "").partition("\n")[0]  # wrapped in the list, and not cut short
        return command


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="passto", message="passto %(version)s")
def main() -> None:
    """Makes Telegram bots work as a disciplined team. Try `passto demo` first."""
