"""Each kind of meeting, with the turns that its rules call for, and their judge."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from uuid import uuid4

from bench.chaos.findings import Finding, Kind
from bench.chaos.relays import WHOLE
from bench.rig import KEY
from bench.seats import CASE, DOCUMENT, seat_in, speak
from bench.transcript import Line
from passto.rehearsal.models_api import Call, Json

_TURN = re.compile(r"\[(?P<seat>[^\]]+)\] T\d+ · .*\nView ")
_RELAYS = re.compile(
    r"\[\w+\] (ACK|DONE|T\d+ · \w+ (is done|is waiting|could not finish|stopped|is offline))"
)
_STOPPED, _DECIDED = "Nothing is decided", "Recorded as D"


@dataclass(frozen=True)
class Meeting:
    request: str
    turns: tuple[str, ...]  # the seats' labels
    outcome: str  # how its closing card starts
    changes: Mapping[str, object] = field(default_factory=dict)  # to the seats' plain answers
    button: int | None = None
    hands_over: bool = False

    def answer(self, call: Call) -> Json:
        """No two answers are alike, so a turn that was asked and posted again shows as one too many."""
        if seat_in(call.prompt):
            return speak(call, f"View {uuid4().hex[:8]}.", **self.changes)
        return WHOLE.answer(call)

    def is_over(self, lines: Sequence[Line]) -> bool:
        if _with(_STOPPED, lines):
            return True
        return bool(_with(_DECIDED, lines)) and (not self.hands_over or WHOLE.is_over(lines))

    def judge(self, lines: Sequence[Line], minutes: str = "") -> Iterator[Finding]:
        posts = _posts(lines)
        for text, copies in posts.items():
            marked = sum(copy != text for copy in copies)
            yield from [Finding(Kind.DUPLICATE, text[:60])] * (len(copies) - marked - 1)
            yield from [Finding(Kind.RESENT, text[:60])] * marked
        closing = [text for text in posts if _DECIDED in text]
        if not closing:
            yield Finding(Kind.LOST, f"no decision after: {next(reversed(posts), 'the request')[:80]!r}")
            return
        if len(closing) > 1:
            yield Finding(Kind.DUPLICATE, f"{len(closing)} decisions")
        if not closing[0].partition(" · ")[2].startswith(self.outcome):
            yield Finding(Kind.RULE, f"the outcome is {closing[0][:80]!r}")
        if _TURN.match(next(reversed(posts))):
            yield Finding(Kind.RULE, "a turn after the decision")
        yield from self._order([found["seat"] for text in posts if (found := _TURN.match(text))], minutes)
        if self.hands_over:
            yield from WHOLE.judge(lines)
        elif _with("] ACK · ", lines):
            yield Finding(Kind.RULE, "work started that nobody approved")

    def _order(self, heard: list[str], minutes: str) -> Iterator[Finding]:
        due, missing = iter(self.turns), len(self.turns) - len(heard)
        if not all(seat in due for seat in heard) or missing > minutes.count("That could not be posted"):
            yield Finding(Kind.RULE, f"the turns were {', '.join(heard)}")
        else:
            yield from [Finding(Kind.NO_TURN, self.request)] * missing


_SUBJECT = "sell the steel bottle at 24, at a cost of 15"
_BOARD = ("CGO", "CRO", "COO", "CTO")
_HEARING = (*_BOARD, "GM")
_REVIEW = ("GM", "CGO", "COO", "CRO", "CTO")
_ARGUMENT = ("Affirmative", "Negative", "Adjudicator", "Surgeon")
_COUNCIL = ("Fact Officer", "Strategist", "Delivery", "Red Team")
_PARTIES = ("Plaintiff", "Defendant")

DISPUTE = Meeting(
    f"/dispute {_SUBJECT}", ("Brain", "Builder"), "Ruled for", {"evidence": [f"It came with {KEY}"]}
)
REVIEW = Meeting(f"/review {_SUBJECT}", _REVIEW, "Approved by the review", hands_over=True)
MEETINGS = [
    DISPUTE,
    REVIEW,
    Meeting(f"/meeting {_SUBJECT}", _REVIEW + _HEARING, "Rejected by", {"verdict": "VETO"}, button=2),
    Meeting(f"/explore {_SUBJECT}", (*_BOARD, "GM", "GM"), "Approved by", button=0, hands_over=True),
    Meeting(f"/hearing {_SUBJECT}", _HEARING, "Cautious plan approved by", button=1, hands_over=True),
    Meeting(
        f"/debate make it exact\n{DOCUMENT}",
        _ARGUMENT * 3,
        "The rounds are used up. The result is version 4.",
        {"score": 60, "verdict": "revise", "changes": ["Say when."]},
        button=0,
    ),
    Meeting(
        f"/trial {CASE}",
        ("Judge", *_PARTIES * 2, "Judge", "Judge", *_PARTIES, "Judge", *_PARTIES, "Judge"),
        "Judgment",
    ),
    Meeting(f"/council {_SUBJECT}", ("Decider", *_COUNCIL, "Red Team", "Decider"), "Decided"),
]


def _with(words: str, lines: Sequence[Line]) -> list[Line]:
    return [line for line in lines if line.bot and words in line.text]


def _posts(lines: Sequence[Line]) -> dict[str, list[str]]:
    """The meeting's own, each with its copies, in the order in which each first showed."""
    posts = defaultdict(list)
    for line in lines:
        if line.bot and not line.is_edit and not _RELAYS.match(line.text):
            posts[line.text.replace(" (resent)", "", 1)].append(line.text)
    return dict(posts)
