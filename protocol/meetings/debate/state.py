"""What a debate remembers from one round to the next, and what code reads from its scores."""

from enum import StrEnum
from itertools import pairwise

from protocol.chat import Person
from protocol.meetings.meeting import Meeting, Rules
from protocol.record import Free, Record

CHAIR, SIDES, SURGEON = "adjudicator", ("affirmative", "negative"), "surgeon"
NOISE = 2  # points by which a score may move and still be the same


class Round(Record):
    version: int
    score: int
    approved: bool
    gist: Free
    changes: tuple[Free, ...] = ()


class Debate(Meeting):
    """Its subject is the aim."""

    file_name: Free = "document.md"
    versions: tuple[Free, ...] = ()  # the first and the latest
    version: int = 1
    rounds: tuple[Round, ...] = ()
    draft: Free | None = None  # the document with the Surgeon's edits, which waits for a person
    approver: Person | None = None

    @property
    def title(self) -> str:
        return self.subject or next(iter(self.versions), "") or super().title

    @property
    def latest_file(self) -> str:
        return f"{self.task}-v{self.version}-{self.file_name}"


class Trend(StrEnum):
    CONVERGING = "converging"
    STALLED = "stalled"
    SWINGING = "swinging"


def trend(scores: list[int]) -> Trend | None:
    """Of the last three scores. A fall, or a rise after one, is a swing."""
    moves = [later - earlier for earlier, later in pairwise(scores[-3:])]
    if not moves:
        return None
    if abs(moves[-1]) <= NOISE:
        return Trend.STALLED
    return Trend.SWINGING if min(moves) < -NOISE else Trend.CONVERGING


def end_of(rounds: tuple[Round, ...], rules: Rules) -> str | None:
    if rounds[-1].score >= rules.debate_score:
        return "scored"
    if rounds[-1].approved:
        return "approved"
    return "out_of_rounds" if len(rounds) >= rules.debate_rounds else None
