"""A golden round: its opening, its journal, and what the procedure asked for after each entry of it."""

import json
import lzma
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import TypeAdapter
from pydantic_core import to_jsonable_python

from protocol.journal import Blocked, Opening, Result
from protocol.procedures import PROCEDURES

FOLDER = Path(__file__).parent

# What steers, for each kind of step. Cards and prompts are wording, which may change under any revision.
STEERING = {
    "Post": "agent about reply_to choices audience asks choices_until deadline announces ack resent",
    "Think": "agent template deadline budget model tools turns workspace must_answer fallback",
    "Use": "agent call workspace deadline approved",
    "Receive": "agent attachments album deadline taken short",
    "Errand": "request",
    "Listen": "",
    "Wait": "status until trouble",
}


@dataclass
class Round:
    procedure: str
    opening: Opening
    journal: list[tuple[str, Result]]
    asked: list[dict] = field(default_factory=list)  # after no entry, after one, and so on

    def after(self, length):
        return PROCEDURES[self.procedure].replay(self.opening, dict(self.journal[:length]))

    def asks(self, length):
        """The steps that it waits for by name, or the state that it opens the next round with."""
        outcome = self.after(length)
        if not isinstance(outcome, Blocked):
            return {"next round": plain(outcome.value)}
        return {
            f"{type(step).__name__} {step.name}": {
                name: plain(getattr(step, name)) for name in STEERING[type(step).__name__].split()
            }
            for step in outcome.steps
        }


ROUND = TypeAdapter(Round)


def plain(value):
    return to_jsonable_python(value, bytes_mode="base64")


def path_of(revision):
    return FOLDER / f"{revision}.jsonl.xz"


def read(revision):
    return [
        ROUND.validate_json(line) for line in lzma.decompress(path_of(revision).read_bytes()).splitlines()
    ]


def write(revision, rounds):
    for each in rounds:
        each.asked = [each.asks(length) for length in range(len(each.journal) + 1)]
    lines = (json.dumps(plain(each), ensure_ascii=False) + "\n" for each in rounds)
    path_of(revision).write_bytes(lzma.compress("".join(lines).encode(), preset=9))
