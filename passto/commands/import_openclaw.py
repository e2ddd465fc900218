import shlex
from pathlib import Path

import click

from passto.commands import logged


@click.command("import-openclaw")
@click.argument("path", type=click.Path(path_type=Path, readable=False))
@click.option(
    "--output",
    required=True,
    type=click.Path(path_type=Path, file_okay=False),
    metavar="FOLDER",
    help="Where to write passto.yaml and .env.",
)
@click.option("--router", metavar="ACCOUNT", help="The account that hears the group and sums up.")
@click.option("--brain", metavar="ACCOUNT", help="The account that plans.")
@click.option("--builder", metavar="ACCOUNT", help="The account that builds.")
@click.option("--force", is_flag=True, help="Replace files that exist.")
@logged
def command(path: Path, output: Path, force: bool, **picks: str | None) -> None:
    """Make a config from the openclaw.json at PATH."""
    from passto.openclaw.convert import convert
    from passto.openclaw.source import read
    from passto.setup.writing import write
    from protocol.team import Role

    draft = convert(read(path), {Role(role): account for role, account in picks.items() if account})
    config = output / "passto.yaml"
    warnings = write(config, draft.settings, draft.secrets, files=draft.files, overwrite=force)

    files = dict.fromkeys("skills/" if name.startswith("skills/") else name for name in draft.files)
    click.echo(f"Wrote {', '.join(['passto.yaml', '.env', *files])} in {output}.")
    sections = {
        "Roles": draft.roles,
        "Admission": draft.admission,
        "Schedules, paused until an operator sends /schedule resume in their chat": draft.schedules,
        "Skills, whose scripts run only in the sandbox, with no network or keys": draft.skills,
        "Not carried over": draft.left_behind,
        "Warnings": warnings,
        f"Not found, so fill these in {output / '.env'}": draft.to_fill_in,
    }
    for heading, lines in sections.items():
        if lines:
            click.secho(f"\n{heading}:", bold=True)
        for line in dict.fromkeys(lines):
            click.echo(f"  {draft.printable(line)}")
    click.echo("\nStop OpenClaw, since only one program may poll a bot. Then run:")
    click.echo(f"  passto up --config {shlex.quote(str(config))}")
