"""A repository in the sandbox: its commit and its setup lie below, and only the changes go in and out.

So a command costs what the task has changed, however large the repository is. Nothing runs in the folder
while this reads or writes it, and no link in it is followed.
"""

import os
import shutil
import stat
from collections.abc import Iterator, Sequence
from hashlib import file_digest
from io import BufferedReader, BytesIO
from itertools import accumulate, islice
from pathlib import Path

from pathspec import GitIgnoreSpec

from protocol.text import encodable
from protocol.tools import Mode, Workspace
from store.errors import StorageFull
from workers.tools.checkout import JUNK, MOST_ENTRIES, path_of
from workers.tools.context import ToolError
from workers.tools.paths import DEEPEST, LARGEST_FILE, MOST_FILES, objection
from workers.tools.patterns import ignore_rules
from workers.tools.probe import is_machine_root
from workers.tools.tree import Tree, View

LAYERS = "/opt/layers"  # where launcher.py looks for them
OBJECTS = "/opt/git"
EXCLUDE = ".git/info/exclude"  # in the layer of `setup`, it lists what that has made

_Rules = tuple[tuple[str, GitIgnoreSpec], ...]  # each with its folder, the nearest first


def mounts(tree: Tree, set_up: Path | None, top: Sequence[str]) -> Iterator[str]:
    """`top` mounts the place for what the command writes. The commit lies over a `setup` of an older one."""
    if not is_machine_root():  # the launcher gives them up once it has mounted the layers
        yield from ("--cap-add", "CAP_SYS_ADMIN", "--cap-add", "CAP_DAC_OVERRIDE")
    yield from ("--dir", OBJECTS, "--ro-bind", str(tree.objects), OBJECTS, "--dir", f"{LAYERS}/below")
    for number, layer in enumerate(filter(None, (tree.folder, set_up))):
        yield from ("--ro-bind", str(layer), f"{LAYERS}/below/{number}")
    yield from (*top, f"{LAYERS}/top")


def lay_over(view: View, folder: int) -> None:
    root, owner = path_of(folder), os.fstat(folder)
    for name, blob in sorted(view.workspace.items(), key=lambda item: item[1].mode is not Mode.GONE):
        parents = [root / parent for parent in _parents(name)]
        if blob.mode is Mode.GONE:
            if all(map(_is_folder, parents)):
                _clear(root / name)
                _remove_empty(parents)
            continue
        made = [parent for parent in parents if _make_folder(parent)]
        _clear(path := root / name)
        if blob.mode is Mode.LINK:
            path.symlink_to(os.fsdecode(view.read(name)))
        else:
            with path.open("xb") as file:
                file.writelines(view.blobs.read(blob.digest).parts)
            path.chmod(0o755 if blob.mode is Mode.PROGRAM else 0o644)
        for each in (*made, path):
            os.chown(each, owner.st_uid, owner.st_gid, follow_symlinks=False)


class Harvest:
    """What a command has left: the new workspace, and why each file that is not in it was left out."""

    def __init__(self, view: View, set_up: Path | None, folder: int, written: int) -> None:
        assert view.tree
        self._view, self._tree = view, view.tree
        self._root, self._written = path_of(folder), path_of(written)
        self._installed = _rules_in(set_up / EXCLUDE, "") if set_up else ()
        self._untouched: set[str] = set()  # files and folders
        self._known_folders = {parent for path in view.files for parent in _parents(path)}
        self._refused: dict[str, str] = {}

    def gather(self) -> tuple[Workspace, dict[str, str]]:
        found = dict(islice(self._walk("", ()), MOST_ENTRIES + 1))
        if len(found) > MOST_ENTRIES:
            raise ToolError(
                f"it wrote more than {MOST_ENTRIES} files and folders. Use /tmp for scratch files"
            )
        files = {name: status for name, status in sorted(found.items()) if not stat.S_ISDIR(status.st_mode)}
        # A file whose new content is refused keeps its old one.
        after = {name: blob for name, blob in self._view.workspace.items() if name in files}
        if gone := [
            name for name in self._tree.entries if name not in files and not self._is_untouched(name)
        ]:
            after |= dict.fromkeys(gone, self._view.blobs.put(BytesIO()).but(mode=Mode.GONE))
            if len(after) > MOST_FILES:
                raise ToolError(f"it removed {len(gone)} files, and a task may change {MOST_FILES}")
        for name, status in files.items():
            if reason := self._keep(name, status, after):
                self._refused[name] = reason
        return after, self._refused

    def _walk(self, prefix: str, rules: _Rules) -> Iterator[tuple[str, os.stat_result]]:
        if prefix.count("/") > DEEPEST:
            raise ToolError(f"it nested more than {DEEPEST} folders")
        (folder := self._root / prefix).chmod(0o700)  # the command may have locked it
        written = {path.name for path in (self._written / prefix).iterdir()}
        rules = _rules_in(folder / ".gitignore", prefix) + rules
        for path in folder.iterdir():
            name = prefix + path.name
            if path.name not in written:
                self._untouched.add(name)
                continue
            status = path.lstat()
            is_folder = stat.S_ISDIR(status.st_mode)
            if name not in (self._known_folders if is_folder else self._view.files):
                if path.name in JUNK or _is_ignored(name, is_folder, self._installed):
                    continue
                if _is_ignored(name, is_folder, rules):
                    self._refused[name] = ".gitignore lists it"
                    continue
            yield name, status
            if is_folder:
                yield from self._walk(f"{name}/", rules)

    def _is_untouched(self, name: str) -> bool:
        return name in self._untouched or not self._untouched.isdisjoint(_parents(name))

    def _keep(self, name: str, status: os.stat_result, after: Workspace) -> str | None:
        if stat.S_ISLNK(status.st_mode):
            mode = Mode.LINK
        elif stat.S_ISREG(status.st_mode):
            mode = Mode.PROGRAM if status.st_mode & stat.S_IXUSR else Mode.FILE
        else:
            return "only regular files and links are kept"
        with self._open(name, mode) as file:
            digest = file_digest(file, "sha256").hexdigest()
            if self._tree.has(name, mode, status.st_size, digest):
                after.pop(name, None)
                return None
            if reason := objection(after, name, status.st_size, self._tree):
                return reason
            try:
                blob = (
                    after[name]
                    if name in after and after[name].digest == digest
                    else self._view.blobs.put(file)
                )
            except StorageFull as full:
                return str(full)
        after[name] = blob.but(mode=self._view.mode_at(name, mode))
        return None

    def _open(self, name: str, mode: Mode) -> BytesIO | BufferedReader:
        path = self._root / name
        if mode is Mode.LINK:
            return BytesIO(os.fsencode(os.readlink(path)))  # noqa: PTH115  (Path's tidies it)
        path.chmod(0o600)
        return path.open("rb")


def _parents(path: str) -> Iterator[str]:
    """The outermost first."""
    return accumulate(path.split("/")[:-1], "{}/{}".format)


def _is_folder(path: Path) -> bool:
    return not path.is_symlink() and path.is_dir()


def _make_folder(path: Path) -> bool:
    if _is_folder(path):
        return False
    path.unlink(missing_ok=True)
    path.mkdir()
    return True


def _clear(path: Path) -> None:
    if _is_folder(path):
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def _remove_empty(folders: list[Path]) -> None:
    """As git does. Python would else still find a package that is gone."""
    while folders and not any(folders[-1].iterdir()):
        folders.pop().rmdir()


def _rules_in(file: Path, prefix: str) -> _Rules:
    if file.is_symlink() or not file.is_file() or file.stat().st_size > LARGEST_FILE:
        return ()
    return ((prefix, ignore_rules(file.read_text("utf-8-sig", "replace").splitlines())),)


def _is_ignored(name: str, is_folder: bool, rules: _Rules) -> bool:
    name = encodable(name) + "/" * is_folder
    verdicts = (spec.check_file(name.removeprefix(prefix)).include for prefix, spec in rules)
    return next((verdict for verdict in verdicts if verdict is not None), False)
