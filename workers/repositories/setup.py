"""The operator's `setup`: once for each state of the dependencies, on a commit of the base branch alone."""

import os
import re
import threading
from collections.abc import Iterator
from functools import partial
from hashlib import sha256
from pathlib import Path

import structlog

from config.runtime.proxy import PROXY_VARIABLES
from config.runtime.settings import Sandbox
from config.runtime.trust import TRUST_VARIABLES
from protocol.failure import Cause
from protocol.repositories import Base
from store.binaries import authorities
from workers.repositories.clone import Clone
from workers.repositories.shelf import discard, shelved
from workers.tools import overlay, programs, sandbox
from workers.tools.context import Snag
from workers.tools.tree import Tree

log = structlog.get_logger()

_LARGEST_FILE = 10**10
_NETWORK_FILES = (
    "/etc/resolv.conf",
    "/etc/hosts",
    "/etc/nsswitch.conf",
    "/etc/ssl/certs",
    "/etc/pki/ca-trust",
)
_TRUSTING = (
    "SSL_CERT_FILE",
    "PIP_CERT",
    "REQUESTS_CA_BUNDLE",
    "CURL_CA_BUNDLE",
    "GIT_SSL_CAINFO",
    "NODE_EXTRA_CA_CERTS",
)
_SCRATCH = "/opt/scratch"
_SHOWN = 200  # characters from the end of a failed one's output


def set_up(clone: Clone, base: Base, caps: Sandbox, bwrap: Path, cancelled: threading.Event) -> Path | None:
    """The folder with what it has made."""
    if not (command := clone.settings.setup):
        return None
    clone.fetch(base.root, base.trunk)
    run = partial(_run, clone, base, caps, bwrap, cancelled, command)
    return shelved(clone.home / "setups", _state(clone, base.root, caps, command), run, in_use=clone.in_use)


def _state(clone: Clone, root: str, caps: Sandbox, command: str) -> str:
    """The command, the programs that it may build on, and what it installs."""
    return sha256(
        repr((command, programs.environment(caps).name, clone.dependencies(root, command))).encode()
    ).hexdigest()[:16]


def _run(
    clone: Clone,
    base: Base,
    caps: Sandbox,
    bwrap: Path,
    cancelled: threading.Event,
    command: str,
    scratch: Path,
) -> Path:
    log.info("repository.setting_up", repository=base.repository, commit=base.root)
    tree, top, temporary = clone.tree(base.root, base.trunk), scratch / "top", scratch / "tmp"
    for folder in (top, temporary):
        folder.mkdir()
        folder.chmod(0o1777)
    options = (*overlay.mounts(tree, None, ("--bind", str(top))), *_online(clone, temporary))
    caps = caps.model_copy(update={"timeout": clone.settings.timeout, "disk": _LARGEST_FILE})
    with sandbox.started(bwrap, caps, command, options, clone.user) as box:
        ending = box.run(cancelled)
    if ending.exit != 0:
        log.warning("repository.setup_failed", repository=base.repository, output=ending.output[-4000:])
        raise Snag(
            Cause.SETUP, ending.stopped or f"{ending.exit}: {' '.join(ending.output.split())[-_SHOWN:]}"
        )
    discard((made := top / "written") / ".git", scratch)
    excluded = "".join(re.sub(r"[]\[*?\\ ]", r"\\\g<0>", f"/{name}\n") for name in _additions(tree, made))
    (listing := made / overlay.EXCLUDE).parent.mkdir(parents=True)
    listing.write_text(excluded, "utf-8", "replace")
    listing.chmod(0o644)
    return made


def _online(clone: Clone, temporary: Path) -> Iterator[str]:
    """The network, and room on disk for downloads. A proxy that has a password is a secret, and stays out."""
    yield from ("--share-net", "--dir", _SCRATCH, "--bind", str(temporary), _SCRATCH)
    for path in _NETWORK_FILES:
        yield from ("--dir", str(Path(path).parent), "--ro-bind-try", path, path)
    variables = dict.fromkeys(("HOME", "TMPDIR"), _SCRATCH)
    for name in set(PROXY_VARIABLES) - set(TRUST_VARIABLES):
        if (value := os.environ.get(name.lower()) or os.environ.get(name)) and "@" not in value:
            variables |= {name: value, name.lower(): value}
    if bundle := authorities(temporary):
        variables |= dict.fromkeys(_TRUSTING, f"{_SCRATCH}/{bundle.name}")
    for name, value in variables.items():
        yield from ("--setenv", name, value)


def _additions(tree: Tree, made: Path, prefix: str = "") -> Iterator[str]:
    """The outermost files and folders that the commit does not have."""
    for path in (made / prefix).iterdir():
        name = prefix + path.name
        if not os.path.lexists(tree.folder / name):
            yield name
        elif not path.is_symlink() and path.is_dir():
            yield from _additions(tree, made, f"{name}/")
