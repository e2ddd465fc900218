"""A worker's answer. Its fields are all that a model can steer with."""

from typing import Annotated

from pydantic import BeforeValidator, Field, ValidationInfo, field_validator

from protocol.core.forms import AsLines, Lines, Maybe, MaybeText, Prose
from protocol.record import Free, Holds, Record
from protocol.team import Role, Team
from protocol.text import units

QUESTION_LENGTH = 400  # a question is never cut, so it has to fit a caption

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
    question: MaybeText = None
    pass_to: Annotated[_Agent | None, Maybe] = None
    disputes: Annotated[_Agent | None, Maybe] = None
    ready_for_build: Annotated[bool | None, Maybe] = None
    ready_for_render: Annotated[bool | None, Maybe] = None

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
