"""A kind of procedure, as its file in config/shipped/courts gives it, and the roles that speak in it."""

from enum import StrEnum
from typing import Literal

from protocol.record import Fixed, Record

JUDGE, PLAINTIFF, PROSECUTOR, THIRD_PARTY = "judge", "plaintiff", "prosecutor", "third_party"
DEFENDANTS = ("defendant", "defendant2", "defendant3")


class CaseType(StrEnum):
    CIVIL = "civil"
    CRIMINAL = "criminal"
    ADMINISTRATIVE = "administrative"


class Phase(Record):
    kind: Literal["statements", "issues", "argument", "judgment"]
    title: Fixed
    text: Fixed
    speakers: tuple[Fixed, ...] = ()  # in order. `defendant` stands for each of them


class Court(Record):
    scope: Fixed  # the cases that belong here
    standard: Fixed  # of proof, and who bears the burden
    roles: dict[Fixed, Fixed]  # what each must do here, the one that brings the case first
    phases: tuple[Phase, ...]

    @property
    def claimant(self) -> str:
        return next(iter(self.roles))


def side_of(role: str) -> str:
    """Files and members stay with the side that brings the case, whatever a re-routing calls it."""
    return PLAINTIFF if role == PROSECUTOR else role


def kind_of(role: str) -> str:
    return DEFENDANTS[0] if role in DEFENDANTS else role
