import pytest

from tests.needs import need_program, need_sandbox
from tests.repositories.forges import GitHub
from tests.repositories.origin import Origin
from tests.team import GROUP
from tests.tools.conftest import builder, no_proxies  # noqa: F401


@pytest.fixture
def origin(tmp_path, no_proxies):  # noqa: F811
    need_program("git")
    return Origin(tmp_path)


@pytest.fixture
def shop(team, origin):
    """Opens the repository to the group. Returns a function that changes its settings."""

    def configure(**settings):
        team.configure(repositories={"shop": settings})
        if {"check", "setup"} & settings.keys():
            team.start()
            need_sandbox(team.live.current)

    configure(url=origin.url, groups=[GROUP])
    return configure


@pytest.fixture
def github(shop, origin):
    with GitHub(origin) as github:
        shop(**github.settings)
        yield github
