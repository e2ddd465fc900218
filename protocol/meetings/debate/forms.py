"""What the debate's seats answer."""

from typing import Annotated, Literal

from pydantic import Field, ValidationInfo, field_validator

from protocol.core.forms import Lines, Prose
from protocol.meetings.debate.editing import Edit, applied
from protocol.meetings.forms import Checks, Lower, Speech


class Argument(Speech):
    points: Lines = ()
    changes: Lines = ()


class Judgment(Speech):
    score: int = Field(ge=0, le=100)
    verdict: Annotated[Literal["approved", "revise"], Lower]
    reasons: Lines = ()
    changes: Lines = ()
    lesson: Prose = ""


class Surgery(Speech):
    edits: tuple[Edit, ...] = Field(min_length=1, max_length=50)

    @field_validator("edits")
    @classmethod
    def _fit(cls, edits: tuple[Edit, ...], info: ValidationInfo) -> tuple[Edit, ...]:
        document = Checks.of(info).document
        if (edited := applied(document, edits)) == document or not edited.strip():
            raise ValueError("the edits must change the document, and leave some of it")
        return edits
