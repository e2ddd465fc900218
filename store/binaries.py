"""Finds a program on PATH, or installs conda-forge's packages into the user's cache."""

import fcntl
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import certifi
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


@dataclass(frozen=True)
class Environment:
    """Packages that share one folder in the user's cache."""

    name: str
    specs: tuple[str, ...]
    command: str
    fix: str
    wheels: tuple[str, ...] = ()
    """Data from PyPI, as pip requirements with hashes. It goes into `prefix/wheels`, off Python's path."""
    finish: Path | None = None
    """A script that its program runs once all is there."""

    @property
    def home(self) -> Path:
        return platformdirs.user_cache_path("passto") / self.name

    @property
    def prefix(self) -> Path:
        return self.home / "prefix"

    @property
    def program(self) -> Path:
        return self.prefix / "bin" / self.command

    @property
    def versions(self) -> str:
        return "\n".join(self.specs + self.wheels).removeprefix(self.name)

    @property
    def is_installed(self) -> bool:
        receipt = self.home / "installed"
        return self.program.exists() and receipt.exists() and receipt.read_text() == self.versions


def find(program: Program) -> Path:
    return find_here(program) or install(_environment(program))


def find_here(program: Program) -> Path | None:
    """Without installing anything."""
    for command, oldest in program.commands.items():
        if (path := shutil.which(command)) and _version(path) >= oldest:
            return Path(path).absolute()
    cached = _environment(program)
    return cached.program if cached.is_installed else None


def install(environment: Environment) -> Path:
    """Its program. Only the first call on a machine downloads."""
    try:
        if not environment.is_installed:
            _install_once(environment)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise StoreError(f"Could not install {environment.name}: {error}. {environment.fix}") from error
    return environment.program


def _environment(program: Program) -> Environment:
    specs = (program.package + program.versions,)
    return Environment(program.package, specs, next(iter(program.commands)), program.fix)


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


def _install_once(environment: Environment) -> None:
    home, prefix = environment.home, environment.prefix
    downloads, receipt = home / "downloads", home / "installed"
    home.mkdir(parents=True, exist_ok=True)
    with (home / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not environment.is_installed:
            log.info("program.installing", package=environment.name, source="conda-forge", into=str(home))
            # The receipt is written last, so whatever is here without one is a broken attempt.
            receipt.unlink(missing_ok=True)
            shutil.rmtree(prefix, ignore_errors=True)
            try:
                installer = Path(__file__).with_name("conda.py")
                variables = os.environ | _trust(downloads)
                _run([sys.executable, "-P", installer, prefix, downloads, *environment.specs], variables)
                if environment.wheels:
                    _add_wheels(environment, downloads / "requirements.txt", variables)
                if environment.finish:
                    _run([environment.program, "-I", environment.finish], variables)
            finally:
                shutil.rmtree(downloads, ignore_errors=True)
            receipt.write_text(environment.versions)


def _add_wheels(environment: Environment, listing: Path, variables: Mapping[str, str]) -> None:
    listing.write_text("\n".join(environment.wheels))
    pip = "-I -m pip install --quiet --no-cache-dir --no-deps --only-binary :all: --require-hashes"
    target = environment.prefix / "wheels"
    _run([environment.program, *pip.split(), "--target", target, "-r", listing], variables)


def authorities(folder: Path) -> Path | None:
    """Our own clients add SSL_CERT_FILE to the public authorities. Another program would take it alone."""
    if not (private := os.environ.get("SSL_CERT_FILE")):
        return None
    content = b"\n".join(Path(path).read_bytes() for path in (certifi.where(), private))
    bundle = folder / "authorities.pem"
    if not bundle.exists() or bundle.read_bytes() != content:  # another program may be reading it
        folder.mkdir(exist_ok=True)
        bundle.write_bytes(content)
        bundle.chmod(0o644)
    return bundle


def _trust(folder: Path) -> dict[str, str]:
    if not (bundle := authorities(folder)):
        return {}
    return {"SSL_CERT_FILE": str(bundle), "PIP_CERT": os.environ.get("PIP_CERT") or str(bundle)}


def _run(command: Sequence[str | Path], variables: Mapping[str, str]) -> None:
    # The installer ends when this pipe closes, so it cannot outlive us and our lock.
    lifeline, held = os.pipe()
    try:
        # The umask lets a sandbox that runs as another user read what is installed.
        run = subprocess.run(
            command, env=variables, stdin=lifeline, capture_output=True, timeout=INSTALL_SECONDS, umask=0o022
        )
    finally:
        os.close(lifeline)
        os.close(held)
    if run.returncode:
        reason = " ".join(run.stderr.decode(errors="replace").split())
        raise ChildProcessError(reason.rstrip(".") or f"the installer ended with status {run.returncode}")
