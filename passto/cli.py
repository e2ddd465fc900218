"""The `passto` command. Each subcommand imports what it needs when it runs, so that help comes at once."""

import click

from passto.commands import ask, data, demo, doctor, import_openclaw, init, looking, running


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="passto", message="passto %(version)s")
def main() -> None:
    """Makes Telegram bots work as a disciplined team. Try `passto demo` first."""


for command in (
    *(demo.command, init.command, import_openclaw.command, doctor.command),
    *(running.up, running.router, running.worker, running.redis),
    ask.command,
    *(looking.check, looking.schema, looking.status, looking.task, looking.console),
    *(data.backup, data.restore, data.ledger),
):
    command.short_help = (command.help or "").partition("\n")[0]  # wrapped in the list, and not cut short
    main.add_command(command)
