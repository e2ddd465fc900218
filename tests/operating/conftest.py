import pytest
from click.testing import CliRunner

from passto.cli import main


@pytest.fixture
def passto(team, monkeypatch):
    """Runs a command on the team's config, and leaves this process's logging alone."""
    monkeypatch.setattr("passto.logs.setup", lambda level: None)

    def run(*words, config=None):
        if team.live is None:
            team.configure()
        arguments = [*map(str, words), "--config", str(config or team.folder / "passto.yaml")]
        return CliRunner().invoke(main, arguments, catch_exceptions=False)

    return run
