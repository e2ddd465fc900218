import sys
from pathlib import Path

import click

from passto.commands import logged


@click.command("demo")
@click.option("--web", is_flag=True, help="Serve the group as a chat page, beside the console.")
@click.option("--say", metavar="TEXT", help="Send this instead of the sample request.")
@click.option("--attach", metavar="PATH", help="A file to send with --say.")
@click.option("--scene", metavar="NAME", help="Play a suggested message, such as approval or hearing.")
@click.option(
    "--model",
    metavar="NAME_OR_URL",
    help="A Claude model, or the URL of an OpenAI-compatible endpoint. The default is a scripted model.",
)
@click.option(
    "--config",
    type=click.Path(path_type=Path, readable=False),
    metavar="PATH",
    help="Rehearse this config's agents, seats and policy files, without its tokens, data or MCP servers.",
)
@click.option("--real-models", is_flag=True, help="Call the models of --config, at their cost.")
@logged
def command(
    web: bool,
    say: str | None,
    attach: str | None,
    scene: str | None,
    model: str | None,
    config: Path | None,
    real_models: bool,
) -> None:
    """Try PassTo in the terminal or a browser, with no token or key."""
    if attach is not None and say is None:
        raise click.UsageError("--attach needs --say, for the message that the file goes with.")
    if scene is not None and say is not None:
        raise click.UsageError("--scene and --say each give the first message. Keep one.")
    if real_models and (config is None or model is not None):
        raise click.UsageError("--real-models calls the models of --config. Give that, and no --model.")

    from passto.demo.casting import cast
    from passto.demo.show import run
    from passto.demo.troupe import demo_troupe, troupe_in

    troupe = troupe_in(config, real_models=real_models) if config else demo_troupe()
    troupe = troupe if model is None else cast(troupe, model)
    sys.exit(run(troupe, say=say, attach=attach, scene=scene, web=web))
