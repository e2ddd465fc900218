"""Each repository: that it can be read and pushed to, and its forge takes the token. Nothing is cloned."""

import asyncio
import platform
import re
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from config.runtime.secrets import scrub
from config.runtime.settings import Config, Repository
from config.runtime.trust import network_fix
from passto.doctor.findings import Check, Finding, Level, within
from protocol.failure import Cause
from protocol.foreign import one_line
from store.binaries import find_here
from workers.repositories.clone import Clone
from workers.repositories.forges import Forge
from workers.repositories.git import GIT
from workers.tools import sandbox_problem
from workers.tools.context import Snag

_PATIENCE = 30


async def check_repository(config: Config, name: str) -> list[Finding]:
    where = f"repositories.{name}"

    async def check() -> Check:
        findings = _findings(config, config.repositories[name], where)
        while finding := await asyncio.to_thread(next, findings, None):
            yield finding

    return await within(
        _PATIENCE, check(), Finding(Level.FAIL, where, "It gave no answer", f"Check {where}.url.")
    )


def _findings(config: Config, repository: Repository, where: str) -> Iterator[Finding]:
    if find_here(GIT):
        yield _reached(config, repository, where)
    else:
        text = "It was not tried: there is no git 2.38 here, so the first task installs one from conda-forge."
        yield Finding(Level.WARN, where, text, GIT.fix)
    address = urlsplit(repository.url)
    if (
        repository.token
        and address.scheme == "http"
        and address.hostname not in ("127.0.0.1", "localhost", "::1")
    ):
        yield Finding(Level.WARN, where, "Its token travels unencrypted.", f"Use https in {where}.url.")
    if not repository.check:
        yield Finding(
            Level.WARN, where, "Only Brain's checks hold a change to it.", f"Set {where}.check to its tests."
        )
    if sandbox_problem(config):
        yield Finding(
            Level.WARN, where, "With no sandbox, files can be edited and published, but nothing is run."
        )
    elif sys.platform == "linux" and tuple(map(int, re.findall(r"\d+", platform.release())[:2])) < (5, 11):
        yield Finding(
            Level.FAIL, where, "No command can run in it on this kernel.", "Use Linux 5.11 or newer."
        )
    elif not shutil.which("git", path="/usr/bin:/bin"):
        yield Finding(
            Level.WARN, where, "Agents have no git in the sandbox.", "Install git with your package manager."
        )


def _reached(config: Config, repository: Repository, where: str) -> Finding:
    with TemporaryDirectory(prefix="passto-doctor-") as folder:
        clone, doing = Clone(repository, Path(folder)), "Reading it"
        try:
            trunk, _ = clone.branches()
            doing = "A trial push"
            clone.online(clone.git)(
                "push", "--dry-run", "--quiet", repository.url, ":refs/heads/passto/doctor"
            )
            if repository.forge:
                doing = "Listing its pull requests"
                Forge(repository).try_token()
        except Snag as snag:
            detail = one_line(scrub(config, snag.detail), 300)
            cause, fix = {
                Cause.REPOSITORY_TOKEN: (
                    "the token is missing or was refused",
                    f"Set {where}.token to one that may push and open pull requests.",
                ),
                Cause.NO_BRANCH: (
                    f"it has no branch {detail}".strip(),
                    f"Push a first commit, or set {where}.branch.",
                ),
                Cause.FORGE: (detail, f"Check {where}.forge and url."),
            }.get(snag.cause, (detail, network_fix(detail, f"Check {where}.url.")))
            return Finding(Level.FAIL, where, f"{doing} failed: {cause}.", fix)
    pulls = (
        f", and {repository.forge} takes the token"
        if repository.forge
        else ". With no forge, no pull request is opened"
    )
    return Finding(Level.OK, where, f"Its base branch is {trunk}. It can be pushed to{pulls}.")
