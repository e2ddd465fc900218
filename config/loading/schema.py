"""The config's JSON Schema: that of the settings, widened to the ways in which people write them."""

import re
from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue

from config.runtime.settings import Config

_VARIABLE = r"\$\{"
_TEXT = {"type": "string"}


def schema() -> JsonSchemaValue:
    made = Config.model_json_schema(schema_generator=_AsWritten, ref_template="#/definitions/{model}")
    # Editors know draft 7 best, and it differs here only in this name.
    made["definitions"] = made.pop("$defs")
    heading = {"$schema": "http://json-schema.org/draft-07/schema#", "title": "PassTo config"}
    return heading | {key: value for key, value in made.items() if key not in heading}


class _AsWritten(GenerateJsonSchema):
    """It catches a wrong key, choice or kind of value. What a text means is left to `passto check`."""

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def str_schema(self, schema: Any) -> JsonSchemaValue:
        return {"type": ["string", "number", "boolean"]}

    def int_schema(self, schema: Any) -> JsonSchemaValue:
        return _any(super().int_schema(schema), _text(rf"^\s*[-+]?[0-9_]+\s*$|{_VARIABLE}"))

    def enum_schema(self, schema: Any) -> JsonSchemaValue:
        return _choice([member.value for member in schema["members"]])

    def literal_schema(self, schema: Any) -> JsonSchemaValue:
        return _choice(schema["expected"])

    def function_before_schema(self, schema: Any) -> JsonSchemaValue:
        """Such a setting has a reader of its own for text."""
        inner, kind = super().function_before_schema(schema), _kind(schema)
        if kind == "tuple":
            return _any(inner, {"type": ["string", "integer"]})
        if kind in ("int", "float") and _needs_unit(schema["function"]["function"]):
            return dict(_TEXT)
        return _any(inner, _TEXT) if kind in ("int", "float", "bool") else inner

    def default_schema(self, schema: Any) -> JsonSchemaValue:
        """An editor types the default in, so one that is kept in seconds or bytes is left out."""
        made = super().default_schema(schema)
        default = made.get("default")
        if isinstance(default, dict) or (made.get("type") == "string" and not isinstance(default, str)):
            made.pop("default", None)
        return made

    def dict_schema(self, schema: Any) -> JsonSchemaValue:
        values = super().dict_schema(schema).get("additionalProperties", True)
        return {"type": "object", "additionalProperties": _any(values, {"type": "null"})}

    def model_fields_schema(self, schema: Any) -> JsonSchemaValue:
        made = super().model_fields_schema(schema)
        for name, field in made["properties"].items():
            notes = {key: field.pop(key) for key in ("description", "default") if key in field}
            made["properties"][name] = notes | _any(field, {"type": "null"})
        made["patternProperties"] = {
            _respelled(name): field for name, field in made["properties"].items() if "_" in name
        }
        return made


def _kind(schema: Any) -> str:
    return _kind(schema["schema"]) if "schema" in schema else str(schema["type"])


def _needs_unit(read: Any) -> bool:
    try:
        read("1")
    except ValueError:
        return True
    return False


def _choice(options: list[str]) -> JsonSchemaValue:
    any_case = re.sub("[a-z]", lambda letter: f"[{letter[0]}{letter[0].upper()}]", "|".join(options))
    return _any({"enum": options}, _text(f"^({any_case})$|{_VARIABLE}"))


def _respelled(name: str) -> str:
    """groupPolicy and group-policy, for group_policy."""
    return "^" + re.sub("_(.)", lambda word: f"(-{word[1]}|{word[1].upper()})", name) + "$"


def _text(pattern: str) -> JsonSchemaValue:
    return _TEXT | {"pattern": pattern}


def _any(*options: object) -> JsonSchemaValue:
    return {"anyOf": list(options)}
