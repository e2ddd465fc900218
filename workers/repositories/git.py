"""Git on this machine. It runs only in folders that no agent can write to, and reads nobody's settings."""

import os
import re
import subprocess
from base64 import b64encode
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Self

from config.runtime.proxy import proxy_for
from config.runtime.settings import Repository
from protocol.failure import Cause
from store.binaries import Program, find
from store.errors import StoreError
from workers.tools.context import Snag

GIT = Program({"git": (2, 38)}, "git", ">=2.38", "Install git 2.38 or newer with your package manager.")
# Files are checked out, compared and committed byte for byte, whatever .gitattributes says.
ATTRIBUTES = "* -text -filter -ident -working-tree-encoding !diff !merge\n"

_LONGEST = 1800  # seconds for one command, such as a first clone
_SETTINGS = {
    "core.hooksPath": os.devnull,
    "core.quotePath": "false",
    "gc.autoDetach": "false",
    "gc.pruneExpire": "never",  # a task may stand on a commit that its branch has lost
    "maintenance.autoDetach": "false",
    "http.followRedirects": "false",  # the token goes to one host only
    "http.lowSpeedLimit": "100",
    "http.lowSpeedTime": "60",
}
_REFUSED = re.compile(r"could not read Username|Authentication failed|returned error: 40[13]")


@dataclass(frozen=True)
class Git:
    folder: Path  # a bare repository
    settings: Mapping[str, str] = field(default_factory=dict, repr=False)
    variables: Mapping[str, str] = field(default_factory=dict)
    lock: int | None = None  # git holds it too, so that it lasts while git outlives a killed worker

    def __call__(self, *arguments: str, given: bytes = b"") -> str:
        return os.fsdecode(self.run(*arguments, given=given).stdout).removesuffix("\n")

    def holds(self, *arguments: str) -> bool:
        """For a command that answers by its status."""
        return not self.run(*arguments, fine=(0, 1)).returncode

    def run(
        self, *arguments: str, given: bytes = b"", fine: tuple[int, ...] = (0,)
    ) -> subprocess.CompletedProcess[bytes]:
        try:
            done = subprocess.run(
                [_program(), *arguments],
                cwd="/",
                env=self._environment(),
                input=given,
                capture_output=True,
                timeout=_LONGEST,
                pass_fds=() if self.lock is None else (self.lock,),
                start_new_session=True,
                umask=0o022,  # the sandbox may run as another user
            )
        except subprocess.TimeoutExpired:
            raise Snag(Cause.REPOSITORY, f"git {arguments[0]} took more than {_LONGEST} seconds") from None
        if done.returncode in fine:
            return done
        said = " ".join(
            re.sub(r"(?m)^(hint:.*|fatal:|error:)", "", done.stderr.decode(errors="replace")).split()
        )
        raise Snag(Cause.REPOSITORY_TOKEN) if _REFUSED.search(said) else Snag(Cause.REPOSITORY, said)

    def create(self) -> Self:
        self("init", "--quiet", "--bare", "--template=")
        (self.folder / "info").mkdir(exist_ok=True)
        (self.folder / "info/attributes").write_text(ATTRIBUTES)
        return self

    def having(self, **variables: str) -> Self:
        return replace(self, variables={**self.variables, **variables})

    def reaching(self, repository: Repository) -> Self:
        """The token goes by the environment, so it is in no file and in no process's arguments."""
        if repository.is_local:
            return self
        settings = {"http.proxy": proxy_for(repository.url, None) or ""}
        if repository.token:
            login = b64encode(f"x-access-token:{repository.token.get_secret_value()}".encode()).decode()
            settings["http.extraHeader"] = f"Authorization: Basic {login}"
        return replace(self, settings={**self.settings, **settings})

    def _environment(self) -> dict[str, str]:
        settings = {**_SETTINGS, **self.settings}
        return {
            "PATH": os.environ.get("PATH", os.defpath),
            "LC_ALL": "C",
            "GIT_DIR": str(self.folder),
            "GIT_CONFIG_NOSYSTEM": "1",
            "GIT_CONFIG_GLOBAL": os.devnull,
            "GIT_TERMINAL_PROMPT": "0",
            "GIT_CONFIG_COUNT": str(len(settings)),
            **{f"GIT_CONFIG_KEY_{n}": key for n, key in enumerate(settings)},
            **{f"GIT_CONFIG_VALUE_{n}": value for n, value in enumerate(settings.values())},
            **self.variables,
        }


@cache
def _program() -> Path:
    try:
        return find(GIT)
    except StoreError as error:
        raise Snag(Cause.REPOSITORY, str(error)) from None
