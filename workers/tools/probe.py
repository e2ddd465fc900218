"""Whether this machine can have a sandbox. Finding out installs nothing."""

import os
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

from config.runtime.settings import Config
from store.binaries import Program, find_here

BUBBLEWRAP = Program(
    {"bwrap": (0, 8)}, "bubblewrap", ">=0.11", "Install bubblewrap 0.8 or newer with your package manager."
)

_APPARMOR = Path("/proc/sys/kernel/apparmor_restrict_unprivileged_userns")


def sandbox_problem(config: Config) -> str | None:
    """Why `shell` is off and what would fix it. None where it works, or nothing needs it."""
    return _problem() if config.runs_commands else None


def is_machine_root() -> bool:
    """Root of a rootless container is an ordinary user to the kernel."""
    return os.getuid() == 0 and Path("/proc/self/uid_map").read_text().split() == ["0", "0", "4294967295"]


def namespaces() -> list[str]:
    # The machine's root needs no user namespace, and becomes another user inside: see launcher.py.
    user = [] if is_machine_root() else ["--unshare-user", "--disable-userns", "--cap-drop", "ALL"]
    return [*user, "--unshare-pid", "--unshare-net", "--unshare-ipc", "--unshare-uts", "--unshare-cgroup-try"]


@cache
def _problem() -> str | None:
    if sys.platform != "linux":
        return "shell is off: its sandbox needs Linux. Run the agent's worker on Linux, or in a Linux VM."
    try:
        trial = subprocess.run(_trial(), stdin=subprocess.DEVNULL, capture_output=True, timeout=30)
    except (OSError, subprocess.TimeoutExpired) as error:
        return f"shell is off: the sandbox could not be tried ({error}). {BUBBLEWRAP.fix}"
    if not trial.returncode:
        return None
    said = " ".join(trial.stderr.decode(errors="replace").split())
    return f"shell is off: this machine refuses a sandbox ({said}). {_fix()} Then restart PassTo."


def _trial() -> list[str]:
    if bwrap := find_here(BUBBLEWRAP):
        return [str(bwrap), *namespaces(), "--ro-bind", "/", "/", "--proc", "/proc", "true"]
    # Until bubblewrap is installed, util-linux asks the kernel for the same things.
    user = [] if is_machine_root() else ["--map-root-user"]
    return [shutil.which("unshare") or "unshare", *user, "--net", "--pid", "--fork", "--mount-proc", "true"]


def _fix() -> str:
    if not is_machine_root() and _APPARMOR.exists() and _APPARMOR.read_text().strip() == "1":
        return (
            "AppArmor restricts user namespaces: install the system's bubblewrap and give it an AppArmor "
            f"profile that allows userns, or run: sudo sysctl kernel.{_APPARMOR.name}=0."
        )
    return (
        "Allow user namespaces (sysctl user.max_user_namespaces). In Docker, run as a user other than root, "
        "with --security-opt for seccomp=unconfined, apparmor=unconfined and systempaths=unconfined."
    )
