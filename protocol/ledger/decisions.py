"""A group's decisions, how they turned out, and each seat's record. None of it expires."""

from enum import StrEnum, auto
from typing import Self

from protocol.chat import Person
from protocol.record import Fixed, Free, Record
from protocol.spend import Spend
from protocol.team import ENGLISH, Language

JUDGED_FROM = 3  # outcomes
TRUSTED_FROM, DOUBTED_BELOW = 70, 40  # percent
STRIKES = 2  # outcomes running after which a doubted seat is rewritten


class Position(Record):
    seat: Fixed  # its file's name, so that a record outlasts a new label
    label: Free
    text: Free  # word for word


class Result(StrEnum):
    WIN = auto()
    LOSE = auto()
    PARTIAL = auto()


class Review(Record):
    """What /outcome recorded."""

    result: Result
    by: Person
    at: float
    lesson: Free = ""
    right: tuple[Fixed, ...] = ()  # seats' names
    wrong: tuple[Fixed, ...] = ()

    def mark_of(self, seat: str) -> bool | None:
        return True if seat in self.right else False if seat in self.wrong else None


class Decision(Record):
    id: Fixed = ""  # as "D0001", counted per group. The ledger gives it
    task: Fixed
    meeting: Fixed  # the procedure's name
    question: Free
    outcome: Fixed  # has its words under `meeting.outcome` in the locale files
    action: Free  # what was chosen, or what was rejected
    decided_by: Person | None = None  # None where the chair ruled, or the meeting's rules did
    options: tuple[Free, ...] = ()
    dissent: tuple[Position, ...] = ()
    assumptions: tuple[Free, ...] = ()
    positions: tuple[Position, ...] = ()  # each seat's last
    at: float = 0
    review_at: float = 0
    topic: int | None = None  # where the reminder goes
    language: Language = ENGLISH
    review: Review | None = None
    cost: Spend | None = None  # of the meeting. The first release did not record it

    # A council's
    industry: Free = ""
    success: Free = ""
    tally: dict[Free, tuple[Fixed, ...]] = {}  # the seats that chose each option, blind
    grounds: tuple[Free, ...] = ()
    go_back_if: Free = ""
    unanimous: bool = False  # a suspected collapse
    unsourced: tuple[Free, ...] = ()  # numbers in the action and the options that the record did not have

    @property
    def is_practice(self) -> bool:
        """A moot court's case may be made up, so it is no precedent and never falls due."""
        return self.meeting == "trial"

    @property
    def gist(self) -> str:
        """For a list: the headline that a seat gave the plan, where the action starts with one.

        A cautious action of the first release starts with its changes, and ends with the bold plan.
        """
        lead = self.action.partition("\n\n")[0]
        is_headline = any(each.text == lead for each in self.positions)
        return lead if is_headline or self.outcome == "cautious" else self.action

    @property
    def chosen(self) -> str | None:
        """The one option of a council's tally that it did not reject."""
        left = sorted(self.tally, key=len, reverse=True)
        for rejected in self.options:
            if option := next((each for each in left if rejected.startswith(f"{each}: ")), None):
                left.remove(option)
        return left[0] if len(left) == 1 else None

    @property
    def blind_favourites(self) -> list[str]:
        most = max(map(len, self.tally.values()), default=0)
        return [option for option, seats in self.tally.items() if len(seats) == most]


class Weight(StrEnum):
    TRUSTED = auto()  # speaks first, and its objection must be answered
    PLAIN = auto()
    DOUBTED = auto()  # cannot be the only ground for a verdict


class SeatRecord(Record):
    seat: Fixed
    label: Free
    right: int = 0
    wrong: int = 0
    strikes: tuple[Fixed, ...] = ()  # the latest decisions, running, whose outcomes left it doubted

    @property
    def outcomes(self) -> int:
        return self.right + self.wrong

    @property
    def percent(self) -> int:
        """Rounded down, so that it never shows a bar as reached too soon."""
        return 100 * self.right // (self.outcomes or 1)

    @property
    def weight(self) -> Weight:
        if self.outcomes < JUDGED_FROM or DOUBTED_BELOW <= self.percent < TRUSTED_FROM:
            return Weight.PLAIN
        return Weight.TRUSTED if self.percent >= TRUSTED_FROM else Weight.DOUBTED

    def marked(self, decision: str, now: bool | None, before: bool | None = None) -> Self:
        """`before` is an earlier mark for the same decision, which this one corrects."""
        record = self.but(
            right=self.right + (now is True) - (before is True),
            wrong=self.wrong + (now is False) - (before is False),
        )
        if record.weight is not Weight.DOUBTED:
            return record.but(strikes=())
        others = tuple(each for each in self.strikes if each != decision)
        return record.but(strikes=others if now is None else (*others, decision))


def decision_id(number: int) -> str:
    return f"D{number:04}"
