import json

import click


@click.command("schema")
def command() -> None:
    """Print the config's JSON Schema, for editors."""
    from config.loading.schema import schema

    click.echo(json.dumps(schema(), indent=2))
