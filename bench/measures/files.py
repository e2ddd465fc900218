"""A file ten times as large takes no more than ten times as long, and no more memory outside Redis."""

import re
import time
from collections.abc import Iterator
from pathlib import Path

from bench.chaos.files import table
from bench.figures import Figure
from bench.measures import LAST, Scaled, warm_passto
from bench.process import Process
from bench.rig import AGENTS, Rig, report
from passto.rehearsal.models_api import Call, Calls, Reply
from passto.rehearsal.telegram import File

_SMALL, _LARGE = 1.9, 19  # MB


def measure(rig: Rig, scaled: Scaled) -> Iterator[Figure]:
    rig.model.script = _answer
    passto = warm_passto(rig)
    _relay(rig, passto, _SMALL)  # which may install the sandbox's Python
    small, _ = _relay(rig, passto, _SMALL)
    large, growth = _relay(rig, passto, _LARGE)
    yield Figure(f"A {_LARGE} MB file in, through the shell and out in a zip", large, "ms")
    yield Figure("  against a tenth of it", large / small, "×", at_most=10)
    yield Figure("  the most that an agent's process grew meanwhile", growth, "MiB", at_most=8)


def _answer(call: Call) -> Reply:
    if call.model == "builder" and "rows.csv" in call.prompt and not call.results:
        return Calls(("shell", {"command": "tac rows.csv > back.csv && sed -i 1d rows.csv"}))
    return report(call.model) | ({"files": ["."]} if call.results else {})


def _relay(rig: Rig, passto: Process, megabytes: float) -> tuple[float, float]:
    folders = [Path(f"/proc/{passto.parts()[name].pid}") for name in AGENTS]
    for folder in folders:
        (folder / "clear_refs").write_text("5")  # resets the peak
    before = list(map(_peak, folders))
    topic = rig.finish(rig.ask(file=File("rows.csv", table(megabytes) + b"%f" % time.time())))
    if not ((file := rig.telegram.posts()[-2].file) and file.name.endswith(".zip")):
        raise RuntimeError("Builder's DONE has no zip. Does `passto doctor` find a sandbox?")
    return topic.milliseconds_to(LAST), max(_peak(f) - was for f, was in zip(folders, before, strict=True))


def _peak(process: Path) -> float:
    return int(re.findall(r"VmHWM:\s+(\d+)", (process / "status").read_text())[0]) / 1024
