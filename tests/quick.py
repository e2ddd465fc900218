"""`--quick` keeps the tests that stay in memory, beside the run's one Redis.

No list says which they are. A test is skipped at the moment that it starts a process or opens a port, and
left out if it asks for more time than the usual timeout.
"""

import sys
import threading
from contextlib import contextmanager

import pytest

_WAYS_OUT = {"subprocess.Popen", "os.fork", "os.forkpty", "os.posix_spawn", "socket.bind"}
_WHY = "it starts a process or opens a port"


class Left(pytest.skip.Exception, SystemExit):
    """An event loop would keep any other exception in its task, and the test might wait for ever."""


class Quick:
    def __init__(self):
        self._is_watching = self._has_left = False
        sys.addaudithook(self._audit)

    def pytest_collection_modifyitems(self, items):
        items[:] = [item for item in items if not item.get_closest_marker("timeout")]

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_protocol(self):
        self._has_left = False
        with self._watching(True):
            return (yield)

    @pytest.hookimpl(wrapper=True)
    def pytest_fixture_setup(self, fixturedef):
        with self._watching(fixturedef.argname != "redis_urls"):
            return (yield)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self):
        try:
            return (yield)
        finally:
            if self._has_left:  # whatever the code under test made of it
                pytest.skip(_WHY)

    @contextmanager
    def _watching(self, now):
        before, self._is_watching = self._is_watching, now
        try:
            yield
        finally:
            self._is_watching = before

    def _audit(self, event, _):
        if event in _WAYS_OUT and self._is_watching and threading.current_thread() is threading.main_thread():
            self._has_left = True
            raise Left(_WHY)
