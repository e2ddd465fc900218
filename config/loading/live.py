"""The config of a running process, which follows its files."""

import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import structlog

from config.loading.load import read
from config.loading.mistakes import ConfigError
from config.loading.restart import held_back, needs_restart
from config.loading.sources import Sources
from config.runtime.proxy import PROXY_VARIABLES, adopt_proxies, disown_proxies
from config.runtime.settings import Config

log = structlog.get_logger()

_POLL = 0.5  # seconds between looks; the system's own events would miss links, mounts and files elsewhere
_SETTLE = 0.1  # seconds for an editor to finish saving


@dataclass(frozen=True)
class Change:
    error: str | None = None  # why the last good config stays
    needs_restart: tuple[str, ...] = ()  # every key whose running value differs from the file's


class LiveConfig:
    def __init__(
        self, path: Path, working_folder: Path | None = None, variables: Mapping[str, str] = {}
    ) -> None:
        self.path = path.absolute()
        self._read = partial(read, self.path, working_folder or Path.cwd(), variables=variables)
        self._sources = Sources()
        self._lock = threading.Lock()
        loaded = self._read(self._sources)
        self.current: Config = loaded.config
        self.pending: tuple[str, ...] = ()  # the keys that wait for a restart
        self._proxies = loaded.proxies
        adopt_proxies(loaded.proxies)

    def refresh(self) -> Change | None:
        """None where no source file has changed since the last call."""
        with self._lock:
            if not self._sources.changed():
                return None
            self._sources = Sources()
            try:
                config, proxies = self._read(self._sources)
            except ConfigError as error:
                return Change(error=str(error))
            variables = [name for name in PROXY_VARIABLES if proxies.get(name) != self._proxies.get(name)]
            change = Change(needs_restart=(*needs_restart(self.current, config), *variables))
            self.current, self.pending = held_back(self.current, config), change.needs_restart
            return change

    def successor(self) -> "LiveConfig":
        """The files as they are now, with nothing held back."""
        disown_proxies()
        return LiveConfig(self.path)

    def resume(self) -> None:
        """Takes over again from a successor that failed."""
        disown_proxies()
        adopt_proxies(self._proxies)

    def watch(self, stop: threading.Event, on_change: Callable[[Change], None]) -> None:
        """Blocks until `stop` is set."""
        while not stop.wait(_POLL):
            if not self._settled(stop) or not (change := self.refresh()):
                continue
            if change.error:
                log.error("config.rejected", error=change.error, kept="the last good config")
            elif change.needs_restart:
                log.warning("config.needs_restart", keys=list(change.needs_restart))
            else:
                log.info("config.reloaded")
            try:
                on_change(change)
            except Exception:  # the next edit must still apply
                log.exception("config.listener_failed")

    def _settled(self, stop: threading.Event) -> bool:
        """Whether files changed and are now at rest. Half a file can be a valid config that admits more."""
        if not self._sources.changed():
            return False
        now = self._sources.again()
        return not stop.wait(_SETTLE) and not now.changed()
