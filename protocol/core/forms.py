"""A form is the shape that a model's answer must have."""

import json
import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from functools import cache
from typing import Annotated, Any, Self, TypeVar

from pydantic import BeforeValidator, Field, JsonValue, ValidationError

from protocol.record import Free, Record
from protocol.turn import Answer

Form = TypeVar("Form", bound=Record)
Choices = Mapping[str, Sequence[str | int]]  # by the name that a field gives to `among`

QUOTED = 12_000  # characters of a bad answer that go back to the model
_MOST_CHOICES = 200  # providers refuse a longer enum
_NOTHING = {"", "none", "null", "n/a", "无"}


def _as_lines(value: object) -> object:
    items = [] if value is None else [value] if isinstance(value, str) else value
    return [item for item in items if str(item).strip()] if isinstance(items, list) else items


def _as_optional(value: object) -> object:
    return None if isinstance(value, str) and value.strip().lower() in _NOTHING else value


AsLines = BeforeValidator(_as_lines)
Lines = Annotated[tuple[Free, ...], AsLines]
Prose = Annotated[Free, BeforeValidator(lambda value: value or "")]
Maybe = BeforeValidator(_as_optional)
MaybeText = Annotated[Free | None, Maybe]


def among(choices: str) -> Any:
    """Marks a value whose choices are known only when the model is asked."""
    return Field(json_schema_extra={"among": choices})


def invalid_items(problems: Mapping[int, str]) -> ValidationError:
    """For the validator of a list to raise, so that each problem has its item's place."""
    return ValidationError.from_exception_data(
        "items",
        [
            {"type": "value_error", "loc": (place,), "input": None, "ctx": {"error": ValueError(problem)}}
            for place, problem in problems.items()
        ],
    )


class Repair(Record):
    answer: Free
    problems: tuple[Free, ...]
    cut_off: bool
    is_doubt: bool = False  # the answer was valid, and tools may mend what it claims
    faults: tuple[Record, ...] = ()  # that trying it out found
    after: int = 0  # how many turns with tools came before it

    @property
    def fields(self) -> str:
        """What was wrong, for people. The rest of each problem is an instruction to the model."""
        names = (re.match(r"[a-z_]+(?=[.:])", problem) for problem in self.problems)
        return ", ".join(dict.fromkeys(name[0] for name in names if name))

    @classmethod
    def of(cls, answer: Answer, problems: tuple[str, ...] = ()) -> Self:
        quoted = answer.excerpt if answer.fields is None else json.dumps(answer.fields, ensure_ascii=False)
        return cls(answer=quoted[:QUOTED], problems=problems, cut_off=answer.cut_off)


def read(answer: Answer, form: type[Form], context: object) -> Form | Repair:
    if answer.cut_off or answer.fields is None:
        return Repair.of(answer)
    try:
        return form.model_validate(answer.fields, context=context)
    except ValidationError as error:
        problems = (
            f"{'.'.join(map(str, problem['loc']))}: {problem['msg'].removeprefix('Value error, ')}"
            for problem in error.errors()[:8]
        )
        return Repair.of(answer, tuple(problem.removeprefix(": ") for problem in problems))


def salvaged(
    answer: Answer, form: type[Form], context: object, optional: Collection[str]
) -> tuple[Form, Counter[str]] | None:
    """Without what is invalid in its optional fields, and how many items each lost. None if more is wrong."""
    fields, lost = dict(answer.fields or {}), Counter[str]()
    try:
        form.model_validate(fields, context=context)
    except ValidationError as error:
        for name in optional:
            if not (problems := [each for each in error.errors() if each["loc"][:1] == (name,)]):
                continue
            items, kept = fields.get(name), None
            if isinstance(items, list) and all(
                each["loc"][1:] or each["type"] == "too_long" for each in problems
            ):
                places = {each["loc"][1:2] for each in problems}
                most = min(each.get("ctx", {}).get("max_length", len(items)) for each in problems)
                kept = [item for n, item in enumerate(items) if (n,) not in places][:most]
                lost[name] = len(items) - len(kept)
            elif items:
                lost[name] = 1
            fields[name] = kept
    reading = read(answer.but(fields=fields), form, context)
    return None if isinstance(reading, Repair) else (reading, lost)


def schema_of(form: type[Record], choices: Choices | None = None) -> dict[str, JsonValue]:
    """The part of JSON Schema that every provider's strict mode takes. Bounds are checked by us."""
    return _strict(_full_schema(form), choices or {})


@cache
def _full_schema(form: type[Record]) -> dict[str, Any]:
    return form.model_json_schema()


def _strict(node: dict[str, Any], choices: Choices) -> dict[str, Any]:
    kept: dict[str, Any] = {key: node[key] for key in ("type", "enum", "$ref") if key in node}
    if 0 < len(known := choices.get(node.get("among", ""), ())) <= _MOST_CHOICES:
        kept["enum"] = list(known)
    for key in ("properties", "$defs"):
        if key in node:
            kept[key] = {name: _strict(child, choices) for name, child in node[key].items()}
    if "properties" in node:
        kept |= {"required": list(node["properties"]), "additionalProperties": False}
    if "items" in node:
        kept["items"] = _strict(node["items"], choices)
    if node.get("minItems"):
        kept["minItems"] = 1
    if "anyOf" in node:
        kept["anyOf"] = [_strict(option, choices) for option in node["anyOf"]]
    return kept
