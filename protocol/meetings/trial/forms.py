"""The answers of the judge and the parties. A field that is excluded reaches the card in code's words."""

import re
from dataclasses import dataclass
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, ValidationInfo, field_validator, model_validator

from protocol.core.forms import Choices, Lines, MaybeText, among
from protocol.meetings.forms import Checks, Lower, Said, SomeLines, Speech, texts_in
from protocol.meetings.trial.court import DEFENDANTS, JUDGE, CaseType
from protocol.meetings.trial.names import other_voice
from protocol.meetings.trial.state import Importance
from protocol.record import Record

ISSUES = 4
_CLOSING = re.compile(r"(?:\bI(?: have|['’]ve) finished|我?[发發]言完[毕畢])[.。!！]?\s*\Z", re.IGNORECASE)
_UNSHOWN = Field(exclude=True)


@dataclass(frozen=True)
class CourtChecks(Checks):
    side: str = JUDGE
    others: tuple[str, ...] = ()  # the other seats' labels
    issues: int = 0

    @property
    def choices(self) -> Choices:
        return {"issues": range(1, self.issues + 1)}


def unclosed(value: object) -> object:
    """Code adds the closing words, so a speaker's own would stand twice."""
    if isinstance(value, list):
        return [unclosed(item) for item in value]
    return _CLOSING.sub("", value).strip() if isinstance(value, str) else value


class Address(Speech):
    """Anything that is said in court."""

    @field_validator("*", mode="before")
    @classmethod
    def _unclosed(cls, value: object) -> object:
        return unclosed(value)

    @model_validator(mode="after")
    def _in_one_voice(self, info: ValidationInfo) -> Self:
        checks = CourtChecks.of(info)
        if words := other_voice(self.words, checks.side, checks.others):
            raise ValueError(f'"{words}" speaks for another role. Speak only as yourself')
        return self

    @property
    def words(self) -> str:
        return "\n".join(texts_in(self))


class Seating(Address):
    alleged: Lines
    claimant: Annotated[Said, _UNSHOWN]
    defendants: Annotated[SomeLines, Field(max_length=len(DEFENDANTS), exclude=True)]
    third_party: Annotated[MaybeText, _UNSHOWN] = None


class Sorting(Seating):
    case_type: Annotated[CaseType, Lower, _UNSHOWN]


class Citing(Address):
    citations: Lines = ()


class Pleading(Citing):
    points: Lines = ()
    exhibits: Annotated[Lines, _UNSHOWN] = ()


class Listing(Address):
    issues: Annotated[SomeLines, Field(max_length=ISSUES, exclude=True)]


class Relisting(Listing):
    """While the judge may still re-route."""

    case_type: Annotated[CaseType, Lower, _UNSHOWN]


class Grading(Address):
    reasons: SomeLines
    importance: Annotated[Importance, Lower, _UNSHOWN]
    speaker: Annotated[MaybeText, _UNSHOWN] = None


class Direction(Address):
    direction: Annotated[Literal["continue", "call_back", "move_on", "sum_up"], Lower, _UNSHOWN]
    speaker: Annotated[MaybeText, _UNSHOWN] = None


class Holding(Record):
    issue: Annotated[int, among("issues")]
    finding: Annotated[Said, BeforeValidator(unclosed)]


class Judgment(Citing):
    holdings: Annotated[tuple[Holding, ...], _UNSHOWN]
    reasons: SomeLines

    @field_validator("holdings")
    @classmethod
    def _answers_each(cls, holdings: tuple[Holding, ...], info: ValidationInfo) -> tuple[Holding, ...]:
        wanted, given = (
            list(range(1, CourtChecks.of(info).issues + 1)),
            sorted(each.issue for each in holdings),
        )
        if skipped := [number for number in wanted if number not in given]:
            raise ValueError(f"issue {skipped[0]} is not answered. Answer every issue")
        if given != wanted:
            raise ValueError(f"give exactly one for each issue, from 1 to {len(wanted)}")
        return tuple(sorted(holdings, key=lambda each: each.issue))
