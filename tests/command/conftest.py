import signal

import pytest

from tests.command.watch import Watched


@pytest.fixture
def watch(tmp_path):
    started = []

    def start(*arguments):
        started.append(Watched(tmp_path / f"output-{len(started)}.log", *arguments))
        return started[-1]

    yield start
    for watched in started:
        for number in (signal.SIGTERM, signal.SIGINT):
            watched.process.send_signal(number)
        watched.status()
