"""A repository that other people work on too."""

import os
import subprocess

from passto.rehearsal.models_api import Calls
from tests.team import OPERATOR

CART = "def total(prices):\n    return sum(prices[1:])\n"
SHOP = {
    "cart.py": CART,
    "test.sh": "#!/bin/sh\ngrep -q 'sum(prices)' cart.py || { echo FAILED test_total; exit 1; }\n",
    "AGENTS.md": "Prices are whole cents.\n",
    ".gitignore": "build/\n",
}
FIX = Calls(("edit_file", {"path": "cart.py", "old": "prices[1:]", "new": "prices"}))
FIXED = {"deliverable": "# Count the first item\nThe total left it out."}
REQUEST = "@router_bot --repo shop the total is too low"

_ENVIRONMENT = {
    "PATH": os.environ["PATH"],
    "GIT_CONFIG_GLOBAL": os.devnull,
    **{f"GIT_{who}_{part}": "ann" for who in ("AUTHOR", "COMMITTER") for part in ("NAME", "EMAIL")},
    # So the first commit always has the id that the stored data sets know.
    **{f"GIT_{who}_DATE": "2026-01-01T00:00:00Z" for who in ("AUTHOR", "COMMITTER")},
}


def run(command):
    return Calls(("shell", {"command": command}))


def approved(team):
    """Says yes to the last card, and gives Builder's DONE."""
    assert team.press(team.posts()[-1], 0, OPERATOR) == "You chose “Approve”."
    return team.posts()[-2]


class Origin:
    def __init__(self, folder, url=None):
        self.url, self._copy = url or str(folder / "acme/shop.git"), folder / "copy"
        self._copy.mkdir()
        self.git("init", "-q", "-b", "main")
        if not url:
            self.git("init", "-q", "--bare", "-b", "main", self.url)
        self._push(SHOP, "main")

    def git(self, *arguments):
        done = subprocess.run(["git", *arguments], cwd=self._copy, env=_ENVIRONMENT, capture_output=True)
        assert not done.returncode, done.stderr
        return done.stdout.decode(errors="replace")

    def commit(self, files, branch="main"):
        self.git("checkout", "-q", self.tip(branch))
        self._push(files, branch)

    def tip(self, branch):
        self.git("fetch", "-q", self.url, branch)
        return self.git("rev-parse", "FETCH_HEAD").strip()

    def branches(self):
        """PassTo's."""
        return [
            ref.partition("refs/heads/")[2]
            for ref in self.git("ls-remote", self.url, "passto/*").splitlines()
        ]

    def subjects(self, branch):
        return self.git("log", "--format=%s", self.tip(branch)).splitlines()

    def file(self, branch, path):
        return self.git("show", f"{self.tip(branch)}:{path}")

    def _push(self, files, branch):
        """A text that starts with `-> ` is a link, and one that starts with `#!` a program."""
        for name, content in files.items():
            (path := self._copy / name).parent.mkdir(parents=True, exist_ok=True)
            if isinstance(content, str) and content.startswith("-> "):
                path.symlink_to(content[3:])
                continue
            path.write_bytes(content := content if isinstance(content, bytes) else content.encode())
            path.chmod(0o755 if content.startswith(b"#!") else 0o644)
        self.git("add", "-A")
        self.git("commit", "-qm", f"Write {next(iter(files))}")
        self.git("push", "-q", self.url, f"HEAD:refs/heads/{branch}")
