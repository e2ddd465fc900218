import sys
from pathlib import Path
from typing import Any

import click

from passto.commands import logged
from passto.lasting import lasting

INTERRUPTED = 130


@click.command("init", context_settings={"default_map": {"log_level": "error"}})
@click.option(
    "--config",
    type=click.Path(path_type=Path, readable=False),
    metavar="PATH",
    help="The file to write. The default is PASSTO_CONFIG, else config/passto.yaml.",
)
@click.option("--bots", metavar="1|3", help="One bot that speaks for the team, or one for each agent.")
@click.option("--router-token", metavar="TOKEN", help="From @BotFather. Or set ROUTER_TOKEN.")
@click.option("--brain-token", metavar="TOKEN", help="Or set BRAIN_TOKEN.")
@click.option("--builder-token", metavar="TOKEN", help="Or set BUILDER_TOKEN.")
@click.option("--provider", metavar="NAME", help="anthropic, openai, deepseek, gemini, glm, ollama or other.")
@click.option("--model", metavar="ID", help="The model's id at its provider.")
@click.option("--base-url", metavar="URL", help="An endpoint other than the provider's own.")
@click.option("--api-key", metavar="KEY", help="Or set the provider's variable, such as ANTHROPIC_API_KEY.")
@click.option("--proxy", metavar="URL", envvar="PASSTO_PROXY", help="http or socks5. Or set PASSTO_PROXY.")
@click.option("--api-root", metavar="URL", help="A self-hosted Bot API server.")
@click.option("--timezone", metavar="NAME", help="Such as Asia/Shanghai. The default is this machine's.")
@click.option("--language", metavar="auto|CODE", help="Of headings and notices, such as en or zh.")
@click.option(
    "--speech", metavar="off|openai|local", help="What puts voice notes into words. The default is off."
)
@click.option("--speech-key", metavar="KEY", help="For --speech openai. Or set OPENAI_API_KEY.")
@click.option("--group", metavar="ID", help="The group's id. With --operator, no message is waited for.")
@click.option("--operator", metavar="ID", help="Your Telegram user id.")
@click.option("--wait", metavar="TIME", default="15m", show_default=True, help="For each step in Telegram.")
@click.option("--force", is_flag=True, help="Replace an existing config and .env.")
@click.option("--no-input", is_flag=True, help="Ask nothing, even on a terminal.")
@logged
def command(**flags: Any) -> None:
    """Set up a team: the bots, a model and the group."""
    if sys.stderr.isatty():
        click.echo("One moment…", err=True)  # aiogram takes seconds to import
    try:
        with lasting():
            from passto.setup.interview import Flags, Interview

        Interview(Flags(**flags)).run()
    except (KeyboardInterrupt, click.Abort):
        click.echo("\nStopped. Nothing was written.", err=True)
        sys.exit(INTERRUPTED)
