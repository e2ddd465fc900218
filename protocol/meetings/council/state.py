"""What a council knows when it opens, and what it asks of the engine."""

from enum import IntEnum

from protocol.ledger.decisions import Decision, SeatRecord, Weight
from protocol.meetings.council.forms import Framing
from protocol.meetings.meeting import Meeting
from protocol.record import Fixed, Free, Record
from protocol.text import clip

CHAIR, RED_TEAM, COMPLIANCE = "decider", "red_team", "compliance"
STANDING = ("fact_officer", "strategist", "delivery", RED_TEAM)
# They take the bots in this order, so that the two of a council of three never share one.
SEATED = (CHAIR, "fact_officer", "delivery", "strategist", RED_TEAM)
MOST_ROLES = 3

_OF_THREE = ("strategist", RED_TEAM)
_GIST = 300  # characters of each part of an earlier decision


class Size(IntEnum):
    THREE = 0
    FIVE = 1
    GUESTS = 2


def size_for(framing: Framing, large: float) -> Size:
    """Reversibility sets it, and a large amount adds one."""
    least = {"EASY": Size.THREE, "COSTLY": Size.FIVE, "IRREVERSIBLE": Size.GUESTS}[framing.reversibility]
    return Size(min(least + ((framing.stake or 0) > large), Size.GUESTS))


class Precedent(Record):
    """Without its lesson, which reaches a seat only as a rule that an operator has confirmed."""

    id: Fixed
    question: Free
    action: Free
    result: Fixed = ""
    outcome: Fixed = ""  # unknown in a state of the first release

    @classmethod
    def of(cls, decision: Decision) -> "Precedent":
        review = decision.review
        return cls(
            id=decision.id,
            question=clip(decision.question, _GIST),
            action=clip(decision.gist, _GIST),
            result=review.result if review else "",
            outcome=decision.outcome,
        )


class Council(Meeting):
    """Its `seats` are all that could sit. The size says who does."""

    industry: Free
    asks_for_roles: bool = False  # no template fits the industry, and the group was never asked
    records: dict[Fixed, SeatRecord] = {}
    due: tuple[Precedent, ...] = ()  # the first few
    overdue: int = 0
    precedents: tuple[Precedent, ...] = ()
    framing: Framing | None = None
    size: Size = Size.THREE

    def weight(self, seat: str) -> Weight:
        return self.records[seat].weight if seat in self.records else Weight.PLAIN

    @property
    def speakers(self) -> list[str]:
        """In the order in which they speak."""
        guests = [seat for seat in self.seats if seat not in (CHAIR, COMPLIANCE, *STANDING)]
        seats = (_OF_THREE, STANDING, (*STANDING, *guests))[self.size]
        return sorted(seats, key=lambda seat: self.weight(seat) is not Weight.TRUSTED)


class NameExperts(Record):
    """Keeps them for the group's councils in that industry, and gives the Seating with them in it."""

    industry: Free
    roles: tuple[Free, ...]
