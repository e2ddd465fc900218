from contextlib import closing

import pytest

from passto.rehearsal.speech_api import SpeechApi


@pytest.fixture
def endpoint():
    with closing(SpeechApi()) as endpoint:
        yield endpoint
