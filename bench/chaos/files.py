"""A relay that edits a large file, a store that fills up, and what both must leave behind."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import Any

from bench.chaos.findings import Finding, Kind
from bench.chaos.relays import WHOLE
from bench.rig import REQUEST, Rig, report
from bench.transcript import Line
from passto.rehearsal.models_api import Call, Calls, Reply
from passto.rehearsal.telegram import File
from store.connection import connect
from store.errors import Unreachable
from store.server import socket_url

_EDITS = 3
_NO_ROOM = "There was no room for an edit."


@cache
def table(megabytes: float) -> bytes:
    return b"".join(b"row%08d,north,12.50\n" % n for n in range(int(megabytes * 10**6) // 24))


@dataclass(frozen=True)
class LargeFile:
    """Builder's DONE carries the file with every edit, unless the group was told that the store is full."""

    request: str = REQUEST
    button: int | None = None

    @property
    def file(self) -> File:
        return File("rows.csv", table(8))

    def answer(self, call: Call) -> Reply:
        if call.model == "brain":
            return report("brain")
        if (n := len(call.results)) < _EDITS:
            return Calls(("edit_file", {"path": "rows.csv", "old": f"row{n:08}", "new": f"fix{n:08}"}))
        was_full = any("storage is full" in result for result in call.results)
        return report("builder") | ({"conclusions": [_NO_ROOM]} if was_full else {})

    def is_over(self, lines: Sequence[Line]) -> bool:
        return WHOLE.is_over(lines)

    def judge(self, lines: Sequence[Line], delivered: str) -> Iterator[Finding]:
        yield from WHOLE.judge(lines)
        refusals = [line.text for line in lines if "rows.csv: Storage full" in line.text]
        yield from [Finding(Kind.FULL, "rows.csv")] * bool(refusals)
        yield from [Finding(Kind.DUPLICATE, "the refusal")] * (sum("(resent)" not in r for r in refusals) - 1)
        was_told = refusals or any(_NO_ROOM in line.text for line in lines)
        if not was_told and delivered.encode() != self.file.content.replace(b"row", b"fix", _EDITS):
            yield Finding(Kind.LOST, "the edited file did not arrive whole, and nobody was told")


def limit_memory(rig: Rig, times_used: float) -> bool:
    """0 lifts the limit, as a restart of Redis does. False where Redis is down or paused."""
    with suppress(*Unreachable), connect(socket_url(rig.folder / "data")) as client:
        used: Any = client.info("memory")
        return bool(client.config_set("maxmemory", round(times_used * used["used_memory"])))
    return False


def leftovers(rig: Rig) -> Iterator[Finding]:
    """Each file that a task holds is stored, and each that is stored is held or on its way out."""
    client: Any
    with rig.embedded_redis() as client:
        held = Counter(blob for files in client.keys("passto:files:*") for blob in client.hvals(files))
        counted = {blob: int(count) for blob, count in client.hgetall("passto:blobs:holders").items()}
        loose = set(client.zrange("passto:blobs:loose", 0, -1))
        stored = {name.rpartition(b":")[2] for name in client.keys("passto:blob:*")}
        weights = sum(map(int, client.hvals("passto:tasks:weights")))
        if held != counted or stored - loose != held.keys():
            yield Finding(Kind.RULE, "the stored files are not those that tasks hold")
        if weights != int(client.get("passto:tasks:weight") or 0):
            yield Finding(Kind.RULE, "the store's weight is not the sum of its tasks'")
