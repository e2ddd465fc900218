"""Validates an operator's YAML file against a Section, and tells each mistake with its line."""

import re
from collections.abc import Iterable, Mapping
from types import NoneType, UnionType
from typing import Any, Generic, TypeVar, Union, get_args, get_origin

import yaml
from pydantic import JsonValue, ValidationError
from pydantic.fields import FieldInfo
from pydantic_core import ErrorDetails
from yaml.constructor import SafeConstructor

from config.loading.mistakes import ConfigError, Keys, Mistake, dotted, quotable
from config.loading.variables import BadReference, expand, is_reference
from config.runtime.settings import AgentSettings, Config, Group, Limits, McpServer, Model, Section, Telegram
from config.runtime.values import either, nearest
from config.shipped import shipped

_SECRET_KEYS = {"token", "api_key", "headers", "env", "url", "command", "proxy", "redis_url"}
_HOMES: dict[str, type[Section]] = {
    "at the top level": Config,
    "under limits": Limits,
    "under telegram": Telegram,
    "under a model": Model,
    "under an MCP server": McpServer,
    "under an agent": AgentSettings,
    "under a chat id in groups": Group,
}
_MAX_TOLD = 30
_UNSET = object()

S = TypeVar("S", bound=Section)


class Document(Generic[S]):
    """Values stay text until their setting reads them: `no` is not false, and `010` is not 8.

    With no `variables` the file is prose, in which `${…}`, curly quotes and `null` stand as written.
    """

    def __init__(
        self, name: str, root: yaml.Node, shape: type[S], variables: Mapping[str, str] | None
    ) -> None:
        self._name, self._shape, self._variables = name, shape, variables
        self._lines: dict[Keys, int] = {(): root.start_mark.line + 1}
        self._written: dict[Keys, str] = {}
        self._told: list[tuple[int, str]] = []
        self._faulty: set[Keys] = set()
        self.data = self._read(root, shape, ())

    @property
    def has_mistakes(self) -> bool:
        return bool(self._told)

    def validated(self, context: object = None) -> S:
        try:
            section = self._shape.model_validate(self.data, context=context)
        except ValidationError as error:
            fixes = shipped("fixes.yaml")
            raise self.error(_explain(each, fixes) for each in error.errors()) from None
        if self.has_mistakes:
            raise self.error()
        return section

    def error(self, mistakes: Iterable[Mistake] = ()) -> ConfigError:
        """These mistakes and those met while reading, in the order of the file."""
        for mistake in mistakes:
            if mistake.keys not in self._faulty and len(self._told) <= _MAX_TOLD:
                self._tell(mistake)
        lines = [f"{self._name}:{line}: {text}" for line, text in sorted(dict.fromkeys(self._told))]
        if len(self._told) > _MAX_TOLD:
            lines[_MAX_TOLD:] = [f"{self._name}: There are more mistakes. Fix these first."]
        return ConfigError(*lines)

    def _tell(self, mistake: Mistake) -> None:
        keys = known = mistake.keys
        while known not in self._lines:
            known = known[:-1]
        cause = mistake.cause or self._blame(known)
        self._told.append((self._lines[known], f"{dotted(keys)} {cause}. {mistake.fix}"))

    def _blame(self, keys: Keys) -> str:
        if (text := self._written.get(keys)) is not None and not text.strip():
            return "is empty"
        if text and self._variables is not None and is_reference(text) and quotable(text):
            return f"has a bad value in {text.strip('${:-}')}"
        if not text or not quotable(text) or _SECRET_KEYS.intersection(keys):
            return "is not valid"
        return f'{"has" if isinstance(keys[-1], int) else "is"} "{text}"'

    def _read(self, node: yaml.Node, shape: Any, keys: Keys) -> Any:
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node, shape, keys)
        if isinstance(node, yaml.SequenceNode):
            items: list[object] = []
            for child in node.value:
                self._lines[*keys, len(items)] = child.start_mark.line + 1
                item = self._read(child, shape if shape is JsonValue else str, (*keys, len(items)))
                if item is not _UNSET:
                    items.append(item)
            return items
        return self._scalar(node, shape, keys)

    def _scalar(self, node: yaml.Node, shape: Any, keys: Keys) -> object:
        kind = node.tag.rpartition(":")[2]
        self._written[keys] = node.value
        if self._variables is None:
            return node.value.strip()
        try:
            if shape is JsonValue and kind in ("int", "float", "bool", "null"):
                return SafeConstructor().construct_object(node)
            text = "" if kind == "null" else expand(node.value, self._variables)
        except BadReference as error:
            self._tell(Mistake(keys, *error.args))
        except (ValueError, LookupError):
            self._tell(Mistake(keys, "Put it in quotes."))
        else:
            return text if shape is JsonValue else _unquoted(text.strip()) or _UNSET
        self._faulty.add(keys)
        return _UNSET

    def _mapping(self, node: yaml.MappingNode, shape: Any, keys: Keys) -> dict[str, object]:
        fields = fields_of(shape)
        data: dict[str, object] = {}
        for key, (line, child) in self._entries(node, shape, keys).items():
            if len(self._told) > _MAX_TOLD:
                raise self.error()
            self._lines[*keys, key] = line
            if fields and key not in fields:
                self._tell(Mistake((*keys, key), self._fix_for_unknown(key, fields), "is not a setting"))
                # The setting that it was meant to be is not also missing.
                self._faulty.add((*keys, nearest(key, fields) or key))
                continue
            inner = shape_at(shape, key)
            value = self._read(child, inner, (*keys, key))
            if value is not _UNSET:
                data[key] = value
            elif not fields and fields_of(inner):
                data[key] = {}
        return data

    def _entries(self, node: yaml.Node, shape: Any, keys: Keys) -> dict[str, tuple[int, yaml.Node]]:
        """Each key with its line and value. What `<<` merges in comes last, and gives way."""
        own: dict[str, tuple[int, yaml.Node]] = {}
        merged: list[yaml.Node] = []
        # Seat files in use may give a label's language twice, and the last one counts.
        may_repeat = self._variables is None and not fields_of(shape)
        for name, child in node.value:
            line = name.start_mark.line + 1
            bases = child.value if isinstance(child, yaml.SequenceNode) else [child]
            if name.value == "<<" and all(isinstance(base, yaml.MappingNode) for base in bases):
                merged += bases
            elif not isinstance(name, yaml.ScalarNode):
                self._told.append((line, f"{dotted(keys)} has brackets for a key. Write key: value."))
            elif (key := self.key_for(name.value, shape, keys, line)) in own and not may_repeat:
                again = f"is set twice, first on line {own[key][0]}. Keep one."
                self._told.append((line, f"{dotted((*keys, key))} {again}"))
            elif key is not None:
                own[key] = (line, child)
        for base in merged:
            own |= {key: entry for key, entry in self._entries(base, shape, keys).items() if key not in own}
        return own

    def key_for(self, written: str, shape: Any, keys: Keys, line: int) -> str | None:
        """The key as the settings spell it. With None, its entry is not read."""
        if fields := fields_of(shape):
            return next((field for field in fields if _folded(field) == _folded(written)), written)
        try:
            key = expand(written, self._variables or {}) if keys == ("groups",) else written
        except BadReference as error:
            fix, cause = error.args
            self._told.append((line, f"{dotted(keys)} {cause}. {fix}"))
            return None
        return key.lower() if keys in (("agents",), ("mcp_servers",)) else key

    def _fix_for_unknown(self, key: str, fields: Mapping[str, FieldInfo]) -> str:
        homes = [
            home for home, section in _HOMES.items() if _folded(key) in map(_folded, section.model_fields)
        ]
        if homes and self._shape is Config:
            return f"It belongs {either(homes)}: check the indentation."
        match = nearest(key, fields)
        return f"Did you mean {match}?" if match else f"Use {either(fields)}."


def fields_of(shape: Any) -> dict[str, FieldInfo]:
    is_section = isinstance(shape, type) and issubclass(shape, Section)
    return shape.model_fields if is_section else {}


def shape_at(shape: Any, key: str) -> Any:
    """The type of the value under that key, without its None."""
    if field := fields_of(shape).get(key):
        options = get_args(field.annotation) if get_origin(field.annotation) in (Union, UnionType) else ()
        return next((option for option in options if option is not NoneType), field.annotation)
    return get_args(shape)[1] if get_origin(shape) is dict else shape


def _folded(key: str) -> str:
    return re.sub(r"[\s_-]", "", key).lower()


def _unquoted(text: str) -> str:
    """Without the curly quotes that an editor put for straight ones."""
    return quoted[1] if (quoted := re.fullmatch("[“‘]([^“”‘’]*)[”’]", text)) else text


def _explain(error: ErrorDetails, fixes: Mapping[str, Mapping[str, str]]) -> Mistake:
    keys = error["loc"]
    if error["type"] == "missing":
        missing = fixes["missing"]
        return Mistake(keys, missing.get(dotted(keys)) or missing[str(keys[-1])], "is missing")
    fix = fixes["invalid"].get(error["type"], fixes["invalid"]["other"]).format(**error.get("ctx", {}))
    return Mistake(keys[:-1], fix, "is not a valid key") if keys[-1] == "[key]" else Mistake(keys, fix)
