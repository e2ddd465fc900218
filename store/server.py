"""The embedded Redis: a private server under the data folder, on a unix socket."""

import fcntl
import hashlib
import os
import re
import shlex
import shutil
import socket
import stat
import time
from pathlib import Path
from typing import NoReturn
from urllib.parse import quote

import structlog

from store.binaries import Program, find
from store.errors import StoreError

SERVER = Program(
    commands={"valkey-server": (7, 2), "redis-server": (6, 2)},
    package="valkey-server",
    versions=">=9,<10",
    fix="Check the network and HTTPS_PROXY, or install Valkey 7.2+ or Redis 6.2+, or set redis_url.",
)
SETTINGS = {
    "port": "0",
    "unixsocketperm": "600",
    "appendonly": "yes",
    "appendfsync": "always",
    # Plain commands, which Redis and Valkey both read. Their snapshot formats differ.
    "aof-use-rdb-preamble": "no",
    "save": "",
    "hz": "2",  # of housekeeping. Writes are synced whatever it is
    "loglevel": "warning",
}
# macOS allows 104 bytes with the closing zero, and Linux 108.
LONGEST_SOCKET_PATH = 103
# A killed server holds its lock until the kernel has torn it down.
HANDOVER_SECONDS = 3.0
# Bytes of free disk:
DISK_RESERVE = 16_000_000  # below which intake pauses, so that the tasks under way can end
LEAST_FREE = 1_000_000  # below which the server is not started: it ends itself on a write that fails
_SPARE = 4_000_000

LOG_PREFIX = re.compile(r"^\d+:[A-Z] \d+ \w+ \d+ [\d:.]+ . ")
# What a healthy server says when it starts and stops, with tuning advice meant for large ones.
ROUTINE = re.compile(
    "overcommit|TCP backlog|Transparent Huge Pages|clocksource|oO0Oo|just started|Configuration loaded"
    "|Server initialized|scheduling shutdown|User requested shutdown|bye bye"
)

log = structlog.get_logger()


def find_server() -> Path:
    return find(SERVER)


def socket_url(data_dir: Path) -> str:
    return f"unix://{quote(str(_socket_path(data_dir)))}"


def is_listening(data_dir: Path) -> bool:
    with socket.socket(socket.AF_UNIX) as probe:
        probe.setblocking(False)
        return probe.connect_ex(str(_socket_path(data_dir))) == 0


def check_vacant(data_dir: Path) -> None:
    """Raises what `serve` would, if the folder is unusable or has a server already."""
    os.close(_claim(data_dir))


def serve(data_dir: Path) -> NoReturn:
    """Becomes the server. It writes plain lines to stdout: give them to `report`."""
    server = find_server()
    settings = SETTINGS | {"unixsocket": str(_socket_path(data_dir))}
    os.set_inheritable(_claim(data_dir), True)
    os.chdir(_home(data_dir))
    os.umask(0o077)
    arguments = [word for name, value in settings.items() for word in (f"--{name}", value)]
    try:
        # The server needs none of our secrets, and refuses to start under a locale that is not installed.
        os.execve(server, [str(server), *arguments], _plain_environment())
    except OSError as error:
        raise StoreError(
            f"Could not start {server}: {error.strerror}. Reinstall it, or set redis_url."
        ) from error


def serve_when_there_is_space(data_dir: Path) -> NoReturn:
    """For a supervisor. On a full disk, the server would end at its first write, again and again.

    So a spare file is kept, and given up then. That leaves room to refuse files and to tell the operators.
    """
    home = _home(data_dir)
    spare = home / "spare"

    def free() -> int:
        return shutil.disk_usage(home).free

    if free() < LEAST_FREE:
        spare.unlink(missing_ok=True)
    elif free() > 4 * DISK_RESERVE and not spare.exists():
        spare.write_bytes(os.urandom(_SPARE))  # zeros take no room on a disk that compresses
    if free() < LEAST_FREE:
        print("No space left on the disk. The server starts once there is some.", flush=True)
    while free() < LEAST_FREE:
        time.sleep(1)
    serve(data_dir)


def report(data_dir: Path, line: str) -> None:
    """Logs a line of the server's output, with the fix if it names a known cause of death."""
    said = LOG_PREFIX.sub("", line).strip()
    if fix := _fix(_home(data_dir), said):
        log.error("redis.failed", said=said, fix=fix)
    elif ROUTINE.search(said):
        log.debug("redis.said", said=said)
    elif said:
        log.warning("redis.said", said=said)


def _fix(home: Path, said: str) -> str | None:
    if re.search("No space left|quota exceeded|File too large|Short write", said, re.IGNORECASE):
        return f"Free some space on the disk that holds {home}. Nothing stored is lost."
    if re.search("Unknown command .* reading the append only file", said):
        return f"Another version of the server wrote {home}. Put that version on PATH again."
    if re.search("Bad file format|Unexpected end of file|Invalid AOF manifest", said):
        server = find_server()
        checker = server.with_name(server.name.replace("-server", "-check-aof"))
        log_file = next(home.glob("*/*.manifest"), home / "appendonly.aof")
        command = shlex.join([str(checker), "--fix", str(log_file)])
        return f"The data is damaged. Stop PassTo and copy {home}. Then restore a backup, or run: {command}"
    if "Permission denied" in said:
        return f"Give this user {home} and all that is in it."
    return None


def _plain_environment() -> dict[str, str]:
    kept = ("PATH", "TZ", "LD_LIBRARY_PATH")
    return {name: os.environ[name] for name in kept if name in os.environ}


def _home(data_dir: Path) -> Path:
    return data_dir.resolve() / "redis"


def _socket_path(data_dir: Path) -> Path:
    path = _home(data_dir) / "redis.sock"
    if len(bytes(path)) <= LONGEST_SOCKET_PATH:
        return path
    # Not TMPDIR: a shell and a service may disagree on it.
    folder = Path(f"/tmp/passto-{os.getuid()}")
    _make_private(folder)
    return folder / f"{hashlib.sha256(bytes(path)).hexdigest()[:32]}.sock"


def _make_private(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        found = folder.lstat()
        if found.st_uid != os.getuid():
            raise StoreError(
                f"{folder} belongs to another user. Run PassTo as that user, or change its owner."
            )
        if stat.S_IMODE(found.st_mode) != 0o700:
            folder.chmod(0o700)
    except OSError as error:
        raise _unusable(folder, error) from error


def _claim(data_dir: Path) -> int:
    """Locks the server's folder for as long as the returned descriptor is open."""
    home = _home(data_dir)
    _make_private(home)
    try:
        lock = os.open(home / "lock", os.O_CREAT | os.O_RDWR, 0o600)
    except OSError as error:
        raise _unusable(home, error) from error
    end = time.monotonic() + HANDOVER_SECONDS
    while time.monotonic() < end:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            time.sleep(0.02)
        else:
            return lock
    os.close(lock)
    raise StoreError(
        f"PassTo is already running on {home.parent}. Stop it, or give this one another data_dir."
    )


def _unusable(folder: Path, error: OSError) -> StoreError:
    return StoreError(
        f"Cannot use {folder}: {error.strerror}. Set data_dir to a folder that you can write to."
    )
