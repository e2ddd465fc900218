"""A task's changes as a commit, in a scratch repository. Everything here blocks."""

import os
import re
from io import BytesIO

from config.shipped import shipped
from protocol.repositories import Change, Drift
from protocol.tools import Mode, Workspace
from workers.repositories.clone import MODES
from workers.repositories.git import Git
from workers.tools.patterns import ignore_rules
from workers.tools.tree import Blobs, whole

_AUTHOR = {"NAME": "PassTo", "EMAIL": "passto@noreply.invalid"}
_CODES = {mode: code for code, mode in MODES.items()}
_OURS, _THEIRS = "this-task", "upstream"  # as conflict markers name them
_PLAIN = ("--no-ext-diff", "--no-textconv")


def tree_with(git: Git, parent: str, changes: Workspace, blobs: Blobs) -> str:
    rows = []
    for path, blob in sorted(changes.items(), key=lambda item: item[1].mode is not Mode.GONE):
        id_ = git("hash-object", "-w", "--no-filters", "--stdin", given=whole(blobs, blob))
        rows.append(f"{_CODES[blob.mode or Mode.FILE]} {id_}\t{path}\0")
    git("read-tree", parent)
    git("update-index", "--replace", "-z", "--index-info", given="".join(rows).encode())
    return git("write-tree")


def commit(git: Git, tree: str, parent: str, message: str = "", at: int = 0) -> str:
    """The same arguments give the same commit, on any machine."""
    identity = {**_AUTHOR, "DATE": f"@{at} +0000"}
    variables = {
        f"GIT_{who}_{part}": value for who in ("AUTHOR", "COMMITTER") for part, value in identity.items()
    }
    return git.having(**variables)(
        "commit-tree", tree, "-p", parent, given=message.replace("\0", "").encode()
    )


def moved(
    git: Git, changes: Workspace, blobs: Blobs, old: str, new: str
) -> tuple[Workspace, tuple[str, ...]]:
    """The changes to one commit as changes to another, and the files in which the two conflict."""
    ours = commit(git, tree_with(git, old, changes, blobs), old)
    # With that parent, the merge starts from `old` even where `new` does not descend from it.
    merged, conflicts = _merge(git, ours, commit(git, f"{new}^{{tree}}", old))
    fields = git("diff-tree", "-r", "-z", "--no-renames", new, merged).split("\0")[:-1]
    after = {}
    for about, path in zip(fields[::2], fields[1::2], strict=True):
        _, code, _, id_, _ = about.split()
        content = b"" if (mode := MODES[code]) is Mode.GONE else git.run("cat-file", "blob", id_).stdout
        after[path] = blobs.put(BytesIO(content)).but(mode=mode)
    return after, conflicts


def drift(git: Git, ours: str, trunk: str) -> Drift:
    commits = int(git("rev-list", "--count", f"{ours}..{trunk}"))
    return Drift(commits=commits, conflicts=_merge(git, ours, trunk)[1] if commits else ())


def changes(git: Git, old: str, new: str) -> tuple[Change, ...]:
    ci = ignore_rules(shipped("repositories.yaml")["ci"])
    rows = git("diff-tree", "-r", "-z", "--no-renames", "--numstat", *_PLAIN, old, new).split("\0")[:-1]
    return tuple(
        Change(path=path, added=_count(added), removed=_count(removed), is_ci=ci.match_file(path))
        for added, removed, path in (row.split("\t", 2) for row in rows)
    )


def diff(git: Git, old: str, new: str) -> str:
    return os.fsdecode(
        git.run("diff-tree", "--patch", "--stat=100", "--find-renames", *_PLAIN, old, new).stdout
    )


def still_marked(diff: str) -> list[str]:
    """The files in which the markers of a conflict were left."""
    files = re.split(r"(?m)^\+\+\+ b/(.*)$", diff)[1:]
    marker = re.compile(rf"(?m)^\+(?:<{{7}} {_OURS}|>{{7}} {_THEIRS})")
    return [name for name, lines in zip(files[::2], files[1::2], strict=True) if marker.search(lines)]


def _merge(git: Git, ours: str, theirs: str) -> tuple[str, tuple[str, ...]]:
    for name, id_ in ((_OURS, ours), (_THEIRS, theirs)):
        git("update-ref", f"refs/heads/{name}", id_)
    options = ("--write-tree", "--name-only", "--no-messages", "--allow-unrelated-histories", "-z")
    tree, *conflicts = git.run("merge-tree", *options, _OURS, _THEIRS, fine=(0, 1)).stdout.split(b"\0")
    return tree.decode(), tuple(name.decode(errors="replace") for name in conflicts if name)


def _count(lines: str) -> int | None:
    return None if lines == "-" else int(lines)
