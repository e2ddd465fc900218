"""Runs inside the sandbox: hands the folders out, takes on the caps, and becomes the command."""

# ruff: noqa: PTH102, PTH109, PTH112, PTH208  (pathlib would double this script's start time)

import ctypes
import os
import resource
import signal
import socket
import sys

_RECURSIVE_BIND = 0x5000
_READ_ONLY = 1
_NEW_MOUNTS = 0x20000
_CAPABILITIES_V3 = 0x20080522
_LAYERS = "/opt/layers"  # as overlay.py mounts them


def main(line: int, user: int, memory: int, processes: int, disk: int, command: str) -> None:
    home = os.getcwd()
    written = _stack_layers(home, user) if os.path.isdir(_LAYERS) else os.open(home, os.O_RDONLY)
    if user:
        _leave_root(user, home)
    with socket.socket(fileno=line) as outside:
        socket.send_fds(
            outside, [b"."], [*(os.open(folder, os.O_RDONLY) for folder in (home, "/proc")), written]
        )
        if not outside.recv(1):  # comes once the files are in
            sys.exit(1)
    for limit, most in (
        (resource.RLIMIT_DATA, memory),
        (resource.RLIMIT_NPROC, processes),
        (resource.RLIMIT_FSIZE, disk),
        (resource.RLIMIT_NOFILE, 1024),
        (resource.RLIMIT_CORE, 0),
    ):
        ceiling = resource.getrlimit(limit)[1]
        resource.setrlimit(limit, (most if ceiling < 0 else min(most, ceiling),) * 2)
    os.nice(10)
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # Python ignores it, and a pipeline needs it
    os.execv("/bin/bash", ["bash", "-c", command])


def _stack_layers(home: str, user: int) -> int:
    """Mounts a repository's layers as one folder, and gives the one that takes what is written there.

    Bubblewrap's own overlay can neither cap that one's size nor hand it out.
    """
    libc = ctypes.CDLL(None, use_errno=True)
    below = ":".join(f"{_LAYERS}/below/{name}" for name in sorted(os.listdir(f"{_LAYERS}/below")))
    for name in ("written", "work"):
        os.mkdir(f"{_LAYERS}/top/{name}")
    written = os.open(f"{_LAYERS}/top/written", os.O_RDONLY)
    options = f"lowerdir={below},upperdir={_LAYERS}/top/written,workdir={_LAYERS}/top/work,userxattr"
    if (
        libc.unshare(_NEW_MOUNTS)
        or libc.mount(b"overlay", home.encode(), b"overlay", ctypes.c_ulong(0), options.encode())
        or libc.mount(b"tmpfs", _LAYERS.encode(), b"tmpfs", ctypes.c_ulong(_READ_ONLY), None)
    ):
        sys.exit(f"a repository needs overlayfs, from Linux 5.11 on: {os.strerror(ctypes.get_errno())}")
    os.chdir(home)
    if not user and libc.capset((ctypes.c_uint32 * 2)(_CAPABILITIES_V3, 0), (ctypes.c_uint32 * 6)()):
        sys.exit("the right to mount could not be given up")
    return written


def _leave_root(user: int, home: str) -> None:
    """Root is exempt from the cap on processes, and may write the kernel's settings."""
    # The kernel gives no user namespace to a process in a chroot, so it cannot mount a disk of its own.
    if ctypes.CDLL(None).mount(b"/", b"/mnt", None, ctypes.c_ulong(_RECURSIVE_BIND), None):
        sys.exit("the sandbox's root could not be mounted")
    os.chroot("/mnt")
    os.chdir(home)
    os.fchown(1, user, user)  # so that /dev/stdout opens
    os.chown(home, user, user)
    os.setgroups([])
    os.setgid(user)
    os.setuid(user)


if __name__ == "__main__":
    line, user, memory, processes, disk = map(int, sys.argv[1:6])
    main(line, user, memory, processes, disk, sys.argv[6])
