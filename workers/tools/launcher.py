"""Runs inside the sandbox: hands the folders out, takes on the caps, and becomes the command."""

import ctypes
import os
import resource
import signal
import socket
import sys

_RECURSIVE_BIND = 0x5000


def main(line: int, user: int, memory: int, processes: int, disk: int, command: str) -> None:
    home = os.getcwd()  # noqa: PTH109  (pathlib would double this script's start time)
    if user:
        _leave_root(user, home)
    with socket.socket(fileno=line) as outside:
        socket.send_fds(outside, [b"."], [os.open(folder, os.O_RDONLY) for folder in (home, "/proc")])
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
