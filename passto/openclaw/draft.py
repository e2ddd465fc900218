"""What an import gathers beside the settings."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path

from config.runtime.secret_shapes import HIDDEN
from passto.openclaw.roles import unused
from passto.screen import harmless
from passto.setup.texts import Variable


@dataclass
class Draft:
    settings: dict[str, object] = field(default_factory=dict)
    secrets: dict[str, str] = field(default_factory=dict)
    files: dict[str, str | Path] = field(default_factory=dict)  # a text, or a file to copy
    roles: list[str] = field(default_factory=list)
    admission: list[str] = field(default_factory=list)
    schedules: list[str] = field(default_factory=list)
    skills: list[str] = field(default_factory=list)
    left_behind: list[str] = field(default_factory=list)
    to_fill_in: list[str] = field(default_factory=list)

    def secret(self, name: str, value: str, what: str, stand_in: str = "missing") -> Variable:
        """Keeps it in .env, under a name that this environment does not override with something else."""
        known = {name: known for name, known in os.environ.items() if known} | self.secrets
        stem = re.sub("^(?=[0-9])|[^A-Z0-9]", "_", name.upper())
        name = unused(stem, {name for name in known if known[name] != value})
        if not value and name not in self.secrets:
            self.to_fill_in.append(f"{name}: {what}")
        self.secrets[name] = value
        return Variable(name, stand_in=stand_in)

    def url(self, name: str, url: str) -> Variable | str:
        return self.secret(name, url, "a URL") if re.search("[@?]", url) else url

    def printable(self, line: str) -> str:
        """Names in the file may hold anything, such as a secret or a terminal's escape."""
        for secret in self.secrets.values():
            line = line.replace(secret, HIDDEN) if len(secret) >= 8 else line
        return harmless(line)
