"""Asks a model for a structured answer, and for its repair where it is bad."""

import json
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Generic, TypeVar

from pydantic import JsonValue, ValidationError

from protocol.failure import Cause, Failure
from protocol.record import Record
from protocol.spend import Spend
from protocol.steps import Procedure, Repair, Think
from protocol.turn import Answer

Form = TypeVar("Form", bound=Record)

REPAIRS = 2
_QUOTED = 12_000  # characters of a bad answer that go back to the model


@dataclass(frozen=True)
class Asked(Generic[Form]):
    outcome: Form | Failure
    spend: Spend


def ask(think: Think, form: type[Form], context: object = None) -> Procedure[Asked[Form]]:
    """`context` is given to the form's validators."""
    spent, repair = Spend(), None
    for attempt in range(1 + REPAIRS):
        if spent.reaches(think.budget):
            return Asked(Failure(cause=Cause.BUDGET), spent)
        answer = yield from replace(
            think,
            name=f"{think.name}/{attempt}",
            budget=think.budget - spent,
            repair=repair,
            fallback=attempt == REPAIRS,
        )
        spent += answer.spend
        if isinstance(answer, Failure):
            return Asked(answer, spent)
        read = _read(answer, form, context)
        if not isinstance(read, Repair):
            return Asked(read, spent)
        repair = read
    if repair and repair.cut_off:
        return Asked(Failure(cause=Cause.CUT_OFF), spent)
    return Asked(Failure(cause=Cause.BAD_ANSWER, detail="; ".join(repair.problems) if repair else ""), spent)


def _read(answer: Answer, form: type[Form], context: object) -> Form | Repair:
    if answer.cut_off or answer.fields is None:
        return Repair(answer=answer.excerpt, problems=(), cut_off=answer.cut_off)
    try:
        return form.model_validate(answer.fields, context=context)
    except ValidationError as error:
        problems = (
            f"{'.'.join(map(str, problem['loc']))}: {problem['msg'].removeprefix('Value error, ')}"
            for problem in error.errors()[:8]
        )
        quoted = json.dumps(answer.fields, ensure_ascii=False)[:_QUOTED]
        return Repair(answer=quoted, problems=tuple(problems), cut_off=False)


@cache
def schema_of(form: type[Record]) -> dict[str, JsonValue]:
    """The part of JSON Schema that every provider's strict mode takes. Bounds are checked by us."""
    return _strict(form.model_json_schema())


def _strict(node: dict[str, Any]) -> dict[str, Any]:
    kept: dict[str, Any] = {key: node[key] for key in ("type", "enum", "$ref") if key in node}
    for key in ("properties", "$defs"):
        if key in node:
            kept[key] = {name: _strict(child) for name, child in node[key].items()}
    if "properties" in node:
        kept |= {"required": list(node["properties"]), "additionalProperties": False}
    if "items" in node:
        kept["items"] = _strict(node["items"])
    if node.get("minItems"):
        kept["minItems"] = 1
    if "anyOf" in node:
        kept["anyOf"] = [_strict(option) for option in node["anyOf"]]
    return kept
