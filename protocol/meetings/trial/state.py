"""What a trial remembers from one round to the next."""

from enum import StrEnum

from protocol.attachments import Document
from protocol.chat import Person
from protocol.meetings.meeting import Meeting
from protocol.meetings.trial.court import PLAINTIFF, PROSECUTOR, CaseType, Court, Phase, kind_of, side_of
from protocol.meetings.trial.names import owner_of
from protocol.record import Fixed, Free, Record
from protocol.text import clip

TRANSCRIPT = 40_000  # characters
FILES = 120_000  # characters of the case files whose text is kept at hand
_LINES, _WHOLE, _LINE = 150, 5, 2000


class Importance(StrEnum):
    CORE = "core"
    IMPORTANT = "important"
    GENERAL = "general"


class Issue(Record):
    question: Free
    importance: Importance | None = None  # until the judge takes it up
    rounds: int = 0  # that have been argued
    first: Fixed = ""  # the role that the judge has called on to open the next
    closed: bool = False


class Line(Record):
    role: Fixed = ""  # none for a member who plays no role
    text: Free
    unchecked: bool = False  # it cites what is not in the case files


class Trial(Meeting):
    courts: dict[CaseType, Court]
    case_type: CaseType | None = None
    rerouted_from: CaseType | None = None
    settled: bool = False  # whether the judge may no longer change the case's type
    players: dict[Fixed, Person] = {}  # by side
    read: int = 0  # entries that have been looked through for members' words
    filed: int = 0  # documents whose owner the group has been told
    # A re-routing resets the rest.
    parties: dict[Fixed, Free] = {}  # by role: whom it speaks for
    active: tuple[Fixed, ...] = ()  # roles that have had their first turn
    exhibits: tuple[Free, ...] = ()  # private files that were put in evidence
    phase_number: int = 0
    issues: tuple[Issue, ...] = ()
    transcript: tuple[Line, ...] = ()

    @property
    def court(self) -> Court:
        return self.courts[self.case_type or CaseType.CIVIL]

    @property
    def phase(self) -> Phase:
        return self.court.phases[self.phase_number]

    def speakers(self, first: str = "") -> list[str]:
        order = [role for kind in self.phase.speakers for role in self.parties if kind_of(role) == kind]
        return sorted(order, key=lambda role: role != first)

    def label(self, role: str) -> str:
        if self.case_type is None and role == PLAINTIFF:
            return f"{self.seats[PLAINTIFF].label} / {self.seats[PROSECUTOR].label}"
        return self.seats[self.cast(role)].label

    def cast(self, side: str) -> str:
        return self.court.claimant if side == PLAINTIFF else side

    def private_files(self, role: str) -> tuple[str, ...]:
        names = (document.name for document in self.documents)
        return tuple(name for name in names if owner_of(name) == side_of(role) and name not in self.exhibits)

    def files_for(self, role: str) -> tuple[Document, ...]:
        known = (*self.exhibits, *self.private_files(role))
        return tuple(each for each in self.documents if each.name in known or not owner_of(each.name))

    def rerouted(self, case_type: CaseType) -> "Trial":
        """What members said stays, since it may hold facts of the case."""
        return self.but(
            case_type=case_type,
            rerouted_from=self.case_type,
            settled=True,
            absent=(),
            parties={},
            active=(),
            exhibits=(),
            phase_number=0,
            issues=(),
            transcript=tuple(line for line in self.transcript if not line.role),
        )


def extended(transcript: tuple[Line, ...], line: Line) -> tuple[Line, ...]:
    """Earlier lines share the space evenly, so that the side that spoke first is not the first to go."""
    lines = (*transcript, line.but(text=clip(line.text, _LINE)))[-_LINES:]
    earlier = lines[:-_WHOLE]
    width = (TRANSCRIPT - _WHOLE * _LINE) // max(len(earlier), 1)
    return (*(each.but(text=clip(each.text, width)) for each in earlier), *lines[-_WHOLE:])


def within_bounds(documents: tuple[Document, ...]) -> tuple[Document, ...]:
    """A file that is past the bound can still be read through a tool."""
    kept, space = [], FILES
    for document in documents:
        fits = len(document.text or "") <= space
        kept.append(document if fits else document.but(text=None))
        space -= len(kept[-1].text or "")
    return tuple(kept)
