"""The text of a new config, with its comments, and of its .env."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from config.loading.document import fields_of, shape_at
from config.runtime.settings import Config

_HEADING = "`passto check` tests this file, and docs/config.md has every key. The secrets are in .env."
_ENV_HEADING = "Keep this file out of version control. A variable in the environment wins over its line here."


@dataclass(frozen=True)
class Variable:
    """A setting that is written as `${name}`. Any other value is read back as it was given."""

    name: str
    stand_in: str = ""  # what the config is checked with, where the operator has yet to fill in the secret

    def __str__(self) -> str:
        return f"${{{self.name}}}"


def variables_in(value: object) -> Iterator[Variable]:
    if isinstance(value, Variable):
        yield value
    elif isinstance(value, Mapping):
        for inner in value.values():
            yield from variables_in(inner)


def env_text(secrets: Mapping[str, str]) -> str:
    return f"# {_ENV_HEADING}\n" + "".join(f"{name}={_env_value(value)}\n" for name, value in secrets.items())


def _env_value(value: str) -> str:
    if re.fullmatch(r"[\w:./@+=-]*", value, re.ASCII):
        return value
    # python-dotenv expands ${NAME} in any quotes and has no escape for it, but it expands only once.
    escapes = {"\\": "\\\\", '"': '\\"', "\n": "\\n", "\r": "\\r", "${": "${:-$}{"}
    return '"' + re.sub(r'[\\"\n\r]|\$\{', lambda found: escapes[found[0]], value) + '"'


def yaml_text(settings: Mapping[str, object]) -> str:
    lines = [f"# {_HEADING}"]
    told: set[str] = set()
    for key, value in settings.items():
        if value is not None:
            lines += ["", *_lines({key: value}, Config, told)]
    return "\n".join(lines) + "\n"


def _lines(settings: Mapping[Any, object], shape: Any, told: set[str]) -> Iterator[str]:
    """Each setting has its description above it, the first time that it appears."""
    for key, value in settings.items():
        if value is None:
            continue
        field = fields_of(shape).get(key)
        if field and field.description and field.description not in told:
            told.add(field.description)
            yield f"# {field.description}"
        if isinstance(value, Mapping) and value:
            yield f"{_scalar(key)}:"
            yield from (f"  {line}" for line in _lines(value, shape_at(shape, key), told))
        else:
            yield f"{_scalar(key)}: {value if isinstance(value, Variable) else _inline(value)}"


def _inline(value: object) -> str:
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_inline, value))}]"
    if isinstance(value, Mapping):
        return f"{{{', '.join(f'{_scalar(key)}: {_inline(inner)}' for key, inner in value.items())}}}"
    if isinstance(value, str | Path):
        return _scalar(str(value).replace("${", "$${"))
    return _scalar(str(value) if isinstance(value, Variable) else value)


def _scalar(value: object) -> str:
    style = None if str(value).isprintable() else '"'  # the only style that keeps a line break on one line
    text = yaml.safe_dump(
        [value], default_flow_style=True, default_style=style, allow_unicode=True, width=float("inf")
    )
    return text.strip()[1:-1]
