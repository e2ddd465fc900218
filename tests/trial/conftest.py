import pytest

from tests.meetings.conftest import configured  # noqa: F401
from tests.trial.courtroom import Courtroom


@pytest.fixture
def court(configured):  # noqa: F811
    return Courtroom(configured())
