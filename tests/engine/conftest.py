from contextlib import closing

import pytest


@pytest.fixture
def rig(tmp_path, redis_url):
    from tests.engine.rig import Rig, config_for

    with closing(Rig(redis_url, config_for(tmp_path))) as rig:
        yield rig
