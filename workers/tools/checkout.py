"""A workspace into an open folder, and back. Nothing runs in the folder meanwhile."""

import os
import stat
from collections.abc import Iterator
from hashlib import file_digest
from itertools import islice
from pathlib import Path

from protocol.tools import Workspace
from store.errors import StorageFull
from workers.tools.context import ToolError
from workers.tools.paths import DEEPEST, objection
from workers.tools.tree import Blobs

JUNK = {"__pycache__", ".pytest_cache", ".mypy_cache", ".ruff_cache", ".git"}
MOST_ENTRIES = 5000


def check_out(workspace: Workspace, blobs: Blobs, folder: int) -> None:
    root, owner = path_of(folder), os.fstat(folder)
    for name, blob in workspace.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        with (root / name).open("wb") as file:
            file.writelines(blobs.read(blob.digest).parts)
    for path in root.rglob("*"):
        path.chmod(0o755)  # a workspace keeps no modes, and a script must stay runnable
        os.chown(path, owner.st_uid, owner.st_gid)


def check_in(before: Workspace, blobs: Blobs, folder: int) -> tuple[Workspace, dict[str, str]]:
    """The new workspace, and why each file that is not in it was left out."""
    root = path_of(folder)
    found = dict(islice(_walk(root, ""), MOST_ENTRIES + 1))
    if len(found) > MOST_ENTRIES:
        raise ToolError(f"it left more than {MOST_ENTRIES} files and folders. Use /tmp for scratch files")
    # A file whose new content is refused keeps its old one.
    after = {
        name: blob for name, blob in before.items() if name in found and not stat.S_ISDIR(found[name].st_mode)
    }
    refused = {}
    for name, status in sorted(found.items()):
        if not stat.S_ISDIR(status.st_mode) and (reason := _keep(root, name, status, after, blobs)):
            refused[name] = reason
    return after, refused


def path_of(folder: int) -> Path:
    return Path(f"/proc/self/fd/{folder}")


def _walk(folder: Path, prefix: str) -> Iterator[tuple[str, os.stat_result]]:
    if prefix.count("/") > DEEPEST:
        raise ToolError(f"it nested more than {DEEPEST} folders")
    folder.chmod(0o700)  # the command may have locked it
    with os.scandir(folder) as entries:
        for entry in entries:
            if entry.name not in JUNK:
                yield prefix + entry.name, entry.stat(follow_symlinks=False)
                if entry.is_dir(follow_symlinks=False):
                    yield from _walk(folder / entry.name, f"{prefix}{entry.name}/")


def _keep(root: Path, name: str, status: os.stat_result, workspace: Workspace, blobs: Blobs) -> str | None:
    if not stat.S_ISREG(status.st_mode):
        return "only regular files are kept"
    if reason := objection(workspace, name, status.st_size):
        return reason
    (root / name).chmod(0o600)
    with (root / name).open("rb") as file:
        if name not in workspace or workspace[name].digest != file_digest(file, "sha256").hexdigest():
            try:
                workspace[name] = blobs.put(file)
            except StorageFull as full:
                return str(full)
    return None
