from contextlib import closing

import pytest

from tests.trial.courtroom import Courtroom


@pytest.fixture
def court(redis_url, tmp_path):
    with closing(Courtroom(redis_url, tmp_path)) as court:
        yield court
