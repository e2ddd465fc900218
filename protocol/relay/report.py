"""A worker's answer. Its fields are all that a model can steer with."""

from typing import Annotated

from pydantic import BeforeValidator, Field, ValidationInfo, field_validator

from protocol.record import Record
from protocol.team import Role, Team
from protocol.text import units

QUESTION_LENGTH = 400  # a question is never cut, so it has to fit a caption
_NOTHING = {"", "none", "null", "n/a", "无"}


def _as_lines(value: object) -> object:
    items = [] if value is None else [value] if isinstance(value, str) else value
    return [item for item in items if str(item).strip()] if isinstance(items, list) else items


def _as_optional(value: object) -> object:
    return None if isinstance(value, str) and value.strip().lower() in _NOTHING else value


Lines = Annotated[tuple[str, ...], BeforeValidator(_as_lines)]
Flag = Annotated[bool | None, BeforeValidator(_as_optional)]
MaybeText = Annotated[str | None, BeforeValidator(_as_optional)]


class Report(Record):
    conclusions: Annotated[tuple[str, ...], Field(min_length=1, max_length=3), BeforeValidator(_as_lines)]
    evidence: Lines = ()
    next_steps: Lines = ()
    deliverable: Annotated[str, BeforeValidator(lambda value: value or "")] = ""
    question: MaybeText = None
    pass_to: MaybeText = None
    disputes: MaybeText = None
    ready_for_build: Flag = None
    ready_for_render: Flag = None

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
