import click

from passto.commands import Live, configured


@click.command("console")
@click.option("--sign-out", is_flag=True, help="Sign every browser out instead, and void the unused links.")
@configured
def command(live: Live, sign_out: bool) -> None:
    """Print a one-time link that signs a browser in to the console."""
    from config.loading.mistakes import ConfigError
    from passto.stores import reached
    from passto.web.links import sign_in_link
    from protocol.units import MINUTE
    from store.sessions import LINK_LIFE

    config = live.current
    if config.http is None and not sign_out:
        raise ConfigError(
            'The console is off. Add `http: {listen: "127.0.0.1:8480"}` to the config, and restart PassTo.'
        )
    with reached(config, start=sign_out) as store:
        store.open()
        if sign_out:
            store.sessions.end_all()
            click.echo("Every browser is signed out.")
        else:
            click.echo(sign_in_link(store, config))
            click.echo(f"The link works once, within {LINK_LIFE / MINUTE:.0f} minutes.", err=True)
