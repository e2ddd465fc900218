"""A program that the rig has started, with its children and its log."""

import json
import os
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

ROOT = Path(__file__).resolve().parent.parent
MIB = 2**20
_FOREIGN = ("PASSTO_", "REDIS_", "ANTHROPIC_", "OPENAI_")


class Process:
    def __init__(self, name: str, command: Sequence[str], log: Path, variables: dict[str, str]) -> None:
        self.name, self.log = name, log
        with log.open("wb") as output:
            self.top = psutil.Popen(
                list(command),
                cwd=log.parent,
                env=environment(**variables),
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )

    def events(self, event: str) -> list[dict[str, Any]]:
        whole = self.log.read_text(errors="replace").split("\n")[:-1]
        return [json.loads(line[line.index("{") :]) for line in whole if f'"event": "{event}"' in line]

    def parts(self) -> dict[str, psutil.Process]:
        """The living processes, under the names that their supervisor logs."""
        names = {started["pid"]: started["name"] for started in self.events("process.started")}
        names[self.top.pid] = self.name
        return {names.get(part.pid, str(part.pid)): part for part in self._family() if is_alive(part.pid)}

    def memory(self) -> dict[str, float]:
        """PSS in MiB, which counts a shared page once."""
        return {name: part.memory_full_info().pss / MIB for name, part in self.parts().items()}

    def cpu(self) -> dict[str, float]:
        """Seconds so far."""
        return {name: sum(part.cpu_times()[:2]) for name, part in self.parts().items()}

    def stop(self) -> int | None:
        """Asks first. Returns the exit status, or None if it took a kill."""
        family = self._family()
        try:
            with suppress(psutil.NoSuchProcess):
                self.top.terminate()
                self.top.resume()
            return self.top.wait(30)
        except psutil.TimeoutExpired:
            for part in family:
                with suppress(psutil.NoSuchProcess):
                    part.kill()
            return None

    def _family(self) -> list[psutil.Process]:
        try:
            return [self.top, *self.top.children(recursive=True)]
        except psutil.NoSuchProcess:
            return []


def environment(**variables: str) -> dict[str, str]:
    """Ours, without what could lead a process to a real team's config, store or model."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith(_FOREIGN)}
    return kept | {"PYTHONPATH": str(ROOT), "NO_PROXY": "127.0.0.1", "no_proxy": "127.0.0.1"} | variables


def is_alive(pid: int) -> bool:
    """False for a zombie too, which is what an orphan stays in a container with no init."""
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
