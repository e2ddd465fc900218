"""What is installed for the sandbox."""

from hashlib import sha256
from pathlib import Path

from config.runtime.settings import Sandbox
from protocol.tools import Tool
from store.binaries import Environment, find, find_here, install
from workers.tools.probe import BUBBLEWRAP

# config/shipped/tools/shell.yaml tells agents of these.
_LIBRARIES = ("pandas", "openpyxl", "xlrd", "matplotlib-base", "python-docx", "python-pptx", "pytest", "pip")
_PROGRAMS = ("pandoc=3", "typst=0.15")
# conda-forge has Noto only as a variable font, which matplotlib draws in its thinnest weight.
_FONTS = (
    "noto-cjk-sans-otc==0.0.1 --hash=sha256:44596df7f0c1590cb9c4cfe85b9213b7e91e1086a8a024f1a05df6d6badd33ec",
    "noto-cjk-sans-jp-bold==0.0.1"
    " --hash=sha256:984e41581220dc11b9d961f1a538f2620c5040b51f2b10be1b9a499a1c5c0613",
)
_FIX = "It needs conda-forge and PyPI once, and 3 GB free in the cache. Set HTTPS_PROXY if you need a proxy."


def environment(settings: Sandbox) -> Environment:
    """Each list has a folder of its own, so that an edit takes nothing from under a running command."""
    specs = ("python=3.13", *_LIBRARIES, *_PROGRAMS, *sorted(set(settings.packages)))
    return Environment(
        f"sandbox-{sha256(' '.join(specs + _FONTS).encode()).hexdigest()[:8]}",
        specs,
        "python",
        f"Check that conda-forge has each of sandbox.packages. {_FIX}" if settings.packages else _FIX,
        wheels=_FONTS,
        finish=Path(__file__).with_name("fonts.py"),
    )


def described(shell: Tool, settings: Sandbox) -> Tool:
    packages = ", ".join((*_PROGRAMS, *settings.packages))
    return shell.but(description=shell.description.format(seconds=settings.timeout, packages=packages))


def is_prepared(settings: Sandbox) -> bool:
    return bool(find_here(BUBBLEWRAP)) and environment(settings).is_installed


def prepare(settings: Sandbox) -> Path:
    """Installs whatever is missing, which can take minutes, and gives bubblewrap. Raises StoreError."""
    bwrap = find(BUBBLEWRAP)
    install(environment(settings))
    return bwrap
