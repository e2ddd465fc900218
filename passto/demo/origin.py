"""The demo's own repository, in its temporary folder."""

import time
from pathlib import Path

from config.shipped import shipped
from passto.demo.troupe import Settings
from store.binaries import find_here
from workers.repositories.git import GIT, Git


def repositories_in(folder: Path, group: int) -> Settings:
    """As the config lists them. None where the machine has no git, which the other scenes do without."""
    if not find_here(GIT):
        return {}
    about = shipped("demo/repository.yaml")
    git = Git(folder / f"{about['name']}.git").create()
    stream = f"commit refs/heads/main\ncommitter Guest <> {time.time():.0f} +0000\n{_data('Sync notes')}"
    stream += "".join(f"M 644 inline {path}\n{_data(text)}" for path, text in about["files"].items())
    git("fast-import", "--quiet", given=stream.encode())
    settings = {"url": str(git.folder), "branch": "main", "groups": [group], "check": about["check"]}
    return {about["name"]: settings}


def _data(text: str) -> str:
    return f"data {len(text.encode())}\n{text}\n"
