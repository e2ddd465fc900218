"""What `passto up` and the Router that it starts tell each other around a restart."""

from dataclasses import dataclass, field
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from uuid import uuid4

from config.runtime.settings import Config
from store.inbox import Alert


@dataclass
class Handover:
    """A note is read once, by whichever Router is first."""

    previous: Config | None = None  # set while the config is on trial
    # Each Router holds the duty lease under this name. The one before it has been reaped, so none need wait.
    router_name: str = field(default_factory=lambda: uuid4().hex)
    _problem: str = "a process could not start"
    _to_router: tuple[Connection, Connection] = field(default_factory=lambda: Pipe(duplex=False))
    _to_up: tuple[Connection, Connection] = field(default_factory=lambda: Pipe(duplex=False))

    def announce(self, news: Alert) -> None:
        self._to_router[1].send_bytes(news.model_dump_json().encode())

    def news(self) -> Alert | None:
        reader = self._to_router[0]
        return Alert.model_validate_json(reader.recv_bytes()) if reader.poll() else None

    def report(self, problem: str) -> None:
        """An empty one ends the trial well."""
        self._to_up[1].send_bytes(problem.encode())

    def follow(self) -> None:
        """Takes in what the children have reported."""
        reader = self._to_up[0]
        while self.previous and reader.poll():
            self._problem = reader.recv_bytes().decode()
            self.previous = self.previous if self._problem else None

    @property
    def failure(self) -> str | None:
        """Why the children gave up, if that was during the trial."""
        self.follow()
        return self._problem if self.previous else None
