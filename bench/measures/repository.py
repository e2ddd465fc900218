"""In a repository of 20,000 files and 500 MB, a command after the first starts within a second."""

import random
import subprocess
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from bench.figures import Figure, percentile
from bench.measures import Scaled
from bench.rig import GROUPS, Rig, report
from passto.rehearsal.models_api import Call, Calls, Reply

_FILES, _SIZE = 20_000, 25_000  # and bytes in each
_COMMANDS = 10
_PATIENCE = 900  # seconds for the clone, and perhaps for the sandbox's programs
_CALLS = (
    ("shell", {"command": "true"}),
    *(("shell", {"command": f"echo {n} >> 0/0/0.txt"}) for n in range(_COMMANDS)),
    ("shell", {"command": "git status --short"}),
    ("search_files", {"text": "in no file"}),
)


def measure(rig: Rig, scaled: Scaled) -> Iterator[Figure]:
    """From one model call to the next, so a figure has the command's start, its end and the journal."""
    _fill(origin := rig.folder / "large.git", count := scaled(_FILES))
    rig.settings["repositories"] = {"large": {"url": str(origin), "groups": GROUPS}}
    rig.settings["limits"] |= {"tool_turns": len(_CALLS) + 1}
    rig.model.script = _answer
    rig.up()
    asked = rig.ask("@router_bot --repo large number the first file").request.at
    rig.wait(lambda: len(_turns(rig, "builder")) > len(_CALLS), _PATIENCE)

    turns = _turns(rig, "builder")
    if not all(result.count("[Exit code 0.]") for result in turns[-1].results[:-1]):
        raise RuntimeError(f"A command failed. Does `passto doctor` find a sandbox? {turns[-1].results}")
    first, *later, status, search = (1000 * (after.at - before.at) for before, after in pairwise(turns))
    opened = _turns(rig, "brain")[0].at - asked
    yield Figure(f"The first clone of {count:,} files, {count * _SIZE / 10**6:g} MB", opened, "s")
    yield Figure("  the first command", first, "ms")
    yield Figure("  a later command that changes a file, p50", percentile(later, 50), "ms", at_most=1000)
    yield Figure("  the same at worst", max(later), "ms", at_most=1000)
    yield Figure("  git status", status, "ms")
    yield Figure("  a search through every file", search, "ms")


def _answer(call: Call) -> Reply:
    done = len(call.results)
    return Calls(_CALLS[done]) if call.model == "builder" and done < len(_CALLS) else report(call.model)


def _turns(rig: Rig, agent: str) -> list[Call]:
    return [call for call in rig.model.calls if call.model == agent]


def _fill(origin: Path, count: int) -> None:
    subprocess.run(["git", "init", "--quiet", "--bare", "--initial-branch=main", origin], check=True)
    chance, command = random.Random(0), ["git", "-c", "core.compression=1", "fast-import", "--quiet"]
    with subprocess.Popen([*command, "--depth=0"], cwd=origin, stdin=subprocess.PIPE) as git:
        assert git.stdin
        git.stdin.write(b"commit refs/heads/main\ncommitter bench <> 0 +0000\ndata 0\n")
        for n in range(count):
            text = chance.randbytes(_SIZE * 40 // 81).hex("\n", 40).encode()
            git.stdin.write(b"M 644 inline %d/%d/%d.txt\n" % (n // 1000, n // 20, n))
            git.stdin.write(b"data %d\n%s\n" % (len(text), text))
