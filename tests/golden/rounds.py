"""A golden round: its opening, its journal, and what the procedure asked for after each entry of it."""

import json
import lzma
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from pydantic import TypeAdapter
from pydantic_core import to_jsonable_python

from config.runtime.wording import vocabulary_of
from protocol.core.journal import Blocked, Opening, Result
from protocol.team import ENGLISH
from router.features import ABILITIES

FOLDER = Path(__file__).parent
RELEASED = {1: "12be75e48bae0ffc"}  # how the SHA-256 of each one's journals starts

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

    def after(self, length, answer=lambda _: None):
        kind, known = (
            ABILITIES.kinds[self.procedure],
            vocabulary_of(self.opening.revision, self.opening.language),
        )
        return kind.replay(self.opening, known, dict(self.journal[:length]), answer)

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


def revisions():
    return sorted(int(path.name.partition(".")[0]) for path in FOLDER.glob("*.jsonl.xz"))


def words_of(revision, language=ENGLISH):
    """The lists that a replay reads. The others only the desk does, once."""
    lists = vocabulary_of(revision, language).lists
    replayed = ("agreement", "courtesies", "receipts", "yes", "no", "skip", "choice")
    return {key: sorted(lists[key]) for key in sorted(lists) if key.partition(".")[0] in replayed}


@cache
def read(revision):
    return [
        ROUND.validate_json(line) for line in lzma.decompress(path_of(revision).read_bytes()).splitlines()
    ]


def write(revision, rounds):
    for each in rounds:
        each.asked = [each.asks(length) for length in range(len(each.journal) + 1)]
    lines = (json.dumps(plain(each), ensure_ascii=False) + "\n" for each in rounds)
    path_of(revision).write_bytes(lzma.compress("".join(lines).encode(), preset=9))
