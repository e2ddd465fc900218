"""What a workspace may hold. Its paths are keys of a value, so none can lead anywhere else."""

import posixpath
from itertools import chain

from protocol.tools import HOME, Mode, Workspace
from workers.tools.context import ToolError
from workers.tools.tree import Tree

MOST_FILES = 500
LARGEST_FILE = 20_000_000
LARGEST_WORKSPACE = 100_000_000
DEEPEST = 20


def tidy(written: str) -> str:
    """The path as the workspace spells it. The workspace itself is the empty path."""
    path = posixpath.normpath(posixpath.join(HOME, written))
    if not f"{path}/".startswith(f"{HOME}/"):
        raise ToolError(
            f"{written[:200]} is outside the workspace. Use a relative path, such as notes/plan.md."
        )
    return path[len(HOME) + 1 :]


def objection(workspace: Workspace, path: str, size: int, tree: Tree | None = None) -> str | None:
    """Why a file of this size cannot be kept at this path."""
    names = path.split("/")
    others = {other: blob for other, blob in workspace.items() if other != path}
    # A backslash leads out of the folder where a delivered zip is unpacked on Windows.
    if not path or "\\" in path or any(c < " " or "\ud800" <= c <= "\udfff" for c in path):
        return "it needs a name in UTF-8, with no backslash or control character"
    if len(names) > DEEPEST or len(path.encode()) > 1000 or any(len(name.encode()) > 255 for name in names):
        return "its path is too long"
    if tree and any(name.lower().rstrip(". ") in (".git", "git~1") for name in names):
        return "git keeps that name for itself"
    if tree and any(f"{path}/".startswith(f"{submodule}/") for submodule in tree.submodules):
        return "it is in a submodule, which cannot be changed from here"
    inside = f"{path}/"
    clashes = (
        other
        for other in chain(others, tree.entries if tree else ())
        if other.startswith(inside) or (path.startswith(other) and path[len(other) : len(other) + 1] == "/")
    )
    if any(other not in others or others[other].mode is not Mode.GONE for other in clashes):
        return "one name cannot be both a file and a folder"
    if size > LARGEST_FILE:
        return f"a file may have {LARGEST_FILE // 10**6} MB"
    if len(others) >= MOST_FILES:
        return (
            f"a task may change {MOST_FILES} files" if tree else f"the workspace may hold {MOST_FILES} files"
        )
    if size + sum(blob.size for blob in others.values()) > LARGEST_WORKSPACE:
        return f"the workspace may hold {LARGEST_WORKSPACE // 10**6} MB"
    return None
