"""A machine's clone of one repository. It is only a cache, and holds nothing that was not pushed.

Everything here blocks.
"""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from config.runtime.settings import Repository
from config.shipped import shipped
from protocol.failure import Cause
from protocol.text import encodable
from protocol.tools import Mode
from protocol.units import HOUR
from store.binaries import authorities
from workers.repositories.git import ATTRIBUTES, Git
from workers.repositories.shelf import locked, shelved
from workers.tools.context import Snag
from workers.tools.overlay import OBJECTS
from workers.tools.patterns import ignore_rules
from workers.tools.sandbox import spare_user
from workers.tools.tree import Entry, Tree

MODES = {"100644": Mode.FILE, "100755": Mode.PROGRAM, "120000": Mode.LINK, "000000": Mode.GONE}

# For the git that agents run. Through the overlay, a file keeps only its size and its time of change.
_INSIDE = """\
[core]
repositoryformatversion = 0
checkStat = minimal
trustctime = false
quotePath = false
[user]
name = agent
email = agent@sandbox
"""


@dataclass(frozen=True)
class Clone:
    settings: Repository
    data_dir: Path

    @cached_property
    def home(self) -> Path:
        (homes := self.data_dir / "repositories").mkdir(mode=0o700, parents=True, exist_ok=True)
        (home := homes / sha256(self.settings.url.encode()).hexdigest()[:16]).mkdir(exist_ok=True)
        return home

    @cached_property
    def git(self) -> Git:
        return Git(
            shelved(
                self.home / "clone", "bare", lambda scratch: Git(scratch / "git").create().folder, in_use=0
            )
        )

    def online(self, git: Git) -> Git:
        bundle = authorities(self.home)
        return (git.having(GIT_SSL_CAINFO=str(bundle)) if bundle else git).reaching(self.settings)

    def branches(self, *names: str) -> tuple[str, dict[str, str]]:
        """The base branch's name, and the commits of it and of those of the others that the remote has."""
        listed = self.online(self.git)(
            "ls-remote", "--symref", self.settings.url, "HEAD", *_refs(names, self.settings.branch)
        )
        pairs = [line.split("\t") for line in listed.splitlines()]
        default = next(
            (ref.removeprefix("ref: refs/heads/") for ref, _ in pairs if ref.startswith("ref: ")), ""
        )
        tips = {
            ref.removeprefix("refs/heads/"): commit for commit, ref in pairs if not commit.startswith("ref: ")
        }
        if "HEAD" in tips:
            tips[default] = tips.pop("HEAD")
        if (trunk := self.settings.branch or default) not in tips or not trunk:
            raise Snag(Cause.NO_BRANCH, trunk)
        return trunk, tips

    def fetch(self, commit: str, branch: str) -> None:
        """With its history. It is kept under that branch's name, so that the next fetch is short."""
        if self._has(commit):
            return
        with locked(self.home / "fetch.lock") as lock:
            for left in self.git.folder.rglob("*.lock"):  # by a git that was killed
                left.unlink()
            ref = f"refs/fetched/{sha256(branch.encode()).hexdigest()[:16]}"
            fetch = ("fetch", "--quiet", "--no-tags", "--no-write-fetch-head", "--no-recurse-submodules")
            self.online(replace(self.git, lock=lock))(*fetch, self.settings.url, f"+{commit}:{ref}")

    def tree(self, commit: str, branch: str) -> Tree:
        self.fetch(commit, branch)
        folder = shelved(
            self.home / "trees", commit, partial(self._check_out, commit, branch), in_use=self.in_use
        )
        return Tree(folder, self.git.folder / "objects", self.user, *_listing(self.git.folder, commit))

    def dependencies(self, commit: str, command: str) -> tuple[tuple[str, str], ...]:
        """The files that list them and those that the command names, each with the id of its content."""
        return _dependencies(self.git.folder, commit, command)

    @property
    def in_use(self) -> float:
        return HOUR + 2 * self.settings.timeout

    @property
    def user(self) -> int:
        """Whom the checkouts belong to, and commands in them run as."""
        return spare_user(self.settings.url)

    @contextmanager
    def scratch(self) -> Iterator[Git]:
        """A repository that has all of this one's objects, and whose own go with it."""
        with TemporaryDirectory(prefix="passto-git-") as folder:
            git = Git(Path(folder)).create()
            (git.folder / "objects/info/alternates").write_text(f"{self.git.folder / 'objects'}\n")
            yield git

    def _has(self, commit: str) -> bool:
        """With all that it leads to: a fetch that was cut short may have left only a part."""
        walk = self.git.run("rev-list", "--quiet", "--objects", commit, "--not", "--all", fine=(0, 128))
        return not walk.returncode

    def _check_out(self, commit: str, branch: str, scratch: Path) -> Path:
        """With a .git for the sandbox, which is written here as plain files."""
        inside = (folder := scratch / "tree") / ".git"
        for name, content in {
            "HEAD": f"ref: refs/heads/{branch}\n",
            f"refs/heads/{branch}": f"{commit}\n",
            "config": _INSIDE,
            "info/attributes": ATTRIBUTES,
            "objects/info/alternates": f"{OBJECTS}\n",
        }.items():
            (inside / name).parent.mkdir(parents=True, exist_ok=True)
            (inside / name).write_text(content)
        git = self.git.having(GIT_WORK_TREE=str(folder), GIT_INDEX_FILE=str(inside / "index"))
        git("read-tree", "--reset", "-u", "--no-recurse-submodules", commit)
        if user := self.user:
            for parent, folders, files in os.walk(scratch):
                for name in (*folders, *files):
                    os.chown(f"{parent}/{name}", user, user, follow_symlinks=False)
        return folder


def _refs(names: tuple[str, ...], trunk: str | None) -> list[str]:
    return [f"refs/heads/{name}" for name in (*names, trunk) if name]


@lru_cache(maxsize=4)
def _listing(folder: Path, commit: str) -> tuple[dict[str, Entry], tuple[str, ...]]:
    """Its files and its submodules. A name that is not UTF-8 is left out, and stays as it is."""
    entries, submodules = {}, []
    for row in Git(folder)("ls-tree", "-r", "-l", "-z", commit).split("\0")[:-1]:
        about, _, path = row.partition("\t")
        mode, kind, id_, size = about.split()
        if kind == "commit":
            submodules.append(path)
        elif encodable(path) == path:
            entries[path] = Entry(MODES[mode], int(size), id_)
    return entries, tuple(submodules)


@lru_cache(maxsize=16)
def _dependencies(folder: Path, commit: str, command: str) -> tuple[tuple[str, str], ...]:
    usual = ignore_rules(shipped("repositories.yaml")["dependencies"])
    named = {os.path.normpath(word) for word in re.findall(r"[\w./-]+", command)}
    entries, _ = _listing(folder, commit)
    return tuple(
        (path, entry.id) for path, entry in entries.items() if path in named or usual.match_file(path)
    )
