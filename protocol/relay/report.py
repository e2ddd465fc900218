"""A worker's answer. Its fields are all that a model can steer with."""

import re
from typing import Annotated

from pydantic import BeforeValidator, Field, ValidationInfo, field_validator

from protocol.core.forms import AsLines, Lines, Maybe, MaybeText, Prose
from protocol.record import Free, Holds, Record
from protocol.team import Role, Team
from protocol.text import units

QUESTION_LENGTH = 400  # a question is never cut, so it has to fit a caption

_ADMISSION = re.compile(
    r"(?i)(?:sorry|unfortunately|抱歉)?[,， ]{0,2}"
    r"(?:I(?: can[’']t| cannot| couldn[’']t| could not|(?:[’']m| am| was) (?:unable|not able))\b"
    r"(?! (?:find|see) any)"
    r"|我(?:目前|暂时)?(?:无法|不能|没法|做不了))"
)
_Agent = Annotated[str, Holds.AGENT]


def _paths(value: object) -> list[str]:
    """It refuses nothing, since a round of revision 1 passed over such a field."""
    given = value if isinstance(value, list | tuple) else [value]
    return [path for path in given if isinstance(path, str) and path.strip()]


class Report(Record):
    conclusions: Annotated[tuple[Free, ...], Field(min_length=1, max_length=3), AsLines]
    evidence: Lines = ()
    next_steps: Lines = ()
    deliverable: Prose = ""
    files: Annotated[tuple[Free, ...], BeforeValidator(_paths)] = ()  # the finished ones, the main one first
    cannot: MaybeText = None  # what was asked for and is not done. It is shown, and steers nothing
    question: MaybeText = None
    pass_to: Annotated[_Agent | None, Maybe] = None
    disputes: Annotated[_Agent | None, Maybe] = None
    ready_for_build: Annotated[bool | None, Maybe] = None
    ready_for_render: Annotated[bool | None, Maybe] = None

    @property
    def shortfall(self) -> str:
        """By its field, or by a conclusion that opens with an admission."""
        return self.cannot or next(filter(_ADMISSION.match, self.conclusions), "")

    @field_validator("question")
    @classmethod
    def _is_short(cls, question: str | None) -> str | None:
        if question and units(question) > QUESTION_LENGTH:
            raise ValueError(f"ask one question, in at most {QUESTION_LENGTH} characters")
        return question

    @field_validator("pass_to", "disputes")
    @classmethod
    def _names_a_worker(cls, name: str | None, info: ValidationInfo) -> str | None:
        team = info.context
        if name is None or not isinstance(team, Team):
            return name
        if (agent := team.find(name)) is None:
            raise ValueError(f"use null or one of: {', '.join(worker.name for worker in team.workers)}")
        return None if agent.role is Role.ROUTER else agent.name
