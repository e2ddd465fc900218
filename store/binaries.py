"""Finds a program on PATH, or installs conda-forge's build of it into the user's cache."""

import fcntl
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import platformdirs
import structlog

from store.errors import StoreError

INSTALL_SECONDS = 600

log = structlog.get_logger()


@dataclass(frozen=True)
class Program:
    commands: Mapping[str, tuple[int, ...]]
    """The oldest version that will do, for each command. The package holds the first one."""
    package: str
    versions: str
    """The versions of the package to choose from, in conda's notation."""
    fix: str
    """What an operator can do when the package cannot be installed."""


def find(program: Program) -> Path:
    for command, oldest in program.commands.items():
        if (path := shutil.which(command)) and _version(path) >= oldest:
            return Path(path).absolute()
    try:
        return _cached(program)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise StoreError(f"Could not install {program.package}: {error}. {program.fix}") from error


def _version(path: str) -> tuple[int, ...]:
    """The version that a program reports, or () if it reports none."""
    try:
        answer = subprocess.run(
            [path, "--version"], stdin=subprocess.DEVNULL, capture_output=True, timeout=10
        )
    except (OSError, subprocess.TimeoutExpired):
        return ()
    found = re.search(rb"\d+(\.\d+)+", answer.stdout)
    return tuple(map(int, found[0].split(b"."))) if found else ()


def _cached(program: Program) -> Path:
    home = platformdirs.user_cache_path("passto") / program.package
    prefix, downloads, receipt = home / "prefix", home / "downloads", home / "installed"
    path = prefix / "bin" / next(iter(program.commands))

    def is_installed() -> bool:
        return path.exists() and receipt.exists() and receipt.read_text() == program.versions

    if is_installed():
        return path
    home.mkdir(parents=True, exist_ok=True)
    with (home / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not is_installed():
            log.info("program.installing", package=program.package, source="conda-forge", into=str(home))
            # The receipt is written last, so whatever is here without one is a broken attempt.
            receipt.unlink(missing_ok=True)
            shutil.rmtree(prefix, ignore_errors=True)
            try:
                _install(program.package + program.versions, prefix, downloads)
            finally:
                shutil.rmtree(downloads, ignore_errors=True)
            receipt.write_text(program.versions)
    return path


def _install(spec: str, prefix: Path, downloads: Path) -> None:
    command = [
        sys.executable,
        "-P",
        str(Path(__file__).with_name("conda.py")),
        spec,
        str(prefix),
        str(downloads),
    ]
    # The installer ends when this pipe closes, so it cannot outlive us and our lock.
    lifeline, held = os.pipe()
    try:
        run = subprocess.run(command, stdin=lifeline, capture_output=True, timeout=INSTALL_SECONDS)
    finally:
        os.close(lifeline)
        os.close(held)
    if run.returncode:
        reason = " ".join(run.stderr.decode(errors="replace").split())
        raise ChildProcessError(reason.rstrip(".") or f"the installer ended with status {run.returncode}")
