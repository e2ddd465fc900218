"""What the board remembers from one stage to the next."""

from enum import StrEnum
from typing import Self

from protocol.ledger.decisions import Position
from protocol.meetings.board.forms import Advice, Intent, Proposal
from protocol.meetings.meeting import Meeting
from protocol.record import Free, Record
from protocol.wording import Phrase

CHAIR, SEATS = "gm", ("cgo", "cro", "coo", "cto")
REVIEWERS = ("coo", "cro", "cto")


class Stage(StrEnum):
    SORT = "sort"
    EXPLORE = "explore"
    APPROVAL = "approval"
    REVIEW = "review"
    HEARING = "hearing"
    VOTE = "vote"
    APPROVED = "approved"  # by the review's matrix


class Motion(Record):
    """What a person is asked to decide on."""

    headline: Free
    plan: Free
    card: tuple[Phrase, ...] = ()
    options: tuple[Free, ...] = ()
    assumptions: tuple[Free, ...] = ()
    dissent: tuple[Position, ...] = ()
    changes: tuple[Free, ...] = ()  # that make the plan the cautious one, in revision 1
    cautious: "Motion | None" = None  # as the chair wrote it
    go_back_if: Free = ""

    @classmethod
    def of(cls, proposal: Proposal | Advice) -> Self:
        return cls(headline=proposal.position, plan=proposal.plan, assumptions=proposal.assumptions)


class Board(Meeting):
    stage: Stage = Stage.SORT
    round: int = 1  # of that stage
    intent: Intent | None = None
    asked_for_figures: bool = False  # the price and the cost, by a review
    asked_for_inputs: bool = False  # by a hearing
    motion: Motion | None = None
