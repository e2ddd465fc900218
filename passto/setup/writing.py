"""The one way to write a new config, with its .env and the files that it names."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, get_args

import yaml

from config import checks, load
from config.mistakes import ConfigError
from config.settings import Config
from config.sources import Sources

_HEADING = "`passto check` tests this file, and docs/config.md has every key. The secrets are in .env."
_ENV_HEADING = "Keep this file out of version control. A variable in the environment wins over its line here."


@dataclass(frozen=True)
class Variable:
    """A setting that is written as `${name}`. Any other value is read back as it was given."""

    name: str
    optional: bool = False
    stand_in: str = ""  # what the config is checked with, where the operator has yet to fill in the secret


def write(
    path: Path,
    settings: Mapping[str, object],
    secrets: Mapping[str, str],
    *,
    files: Mapping[str, str] | None = None,
    notes: Iterable[str] = (),
    overwrite: bool = False,
) -> list[str]:
    """Gives the new config's warnings. `files` are relative to its folder, and `notes` head it as comments.

    A ConfigError tells that the settings do not load, or that a file exists or cannot be written.
    """
    # The config comes last, so that whoever sees it finds all that it needs.
    texts = {**(files or {}), ".env": _env(secrets), path.name: _yaml(settings, notes)}
    if not overwrite:
        refuse_existing(path.parent / name for name in texts)
    stand_ins = {each.name: each.stand_in for each in _variables(settings) if not secrets.get(each.name)}
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".passto-", dir=path.parent) as folder:
            stage = Path(folder).absolute()
            for name, text in (texts | {".env": _env({**secrets, **stand_ins})}).items():
                _save(stage / name, text)
            config = load.read(stage / path.name, stage, Sources()).config
            _save(stage / ".env", texts[".env"])
            _publish(stage, path.parent, texts, overwrite)
    except ConfigError as error:
        raise ConfigError("Nothing was written, because the new config would not load:", str(error)) from None
    except OSError as error:
        raise ConfigError(f"{path.parent} cannot be written: {error.strerror}. Use another folder.") from None
    return checks.warnings(config)


def refuse_existing(paths: Iterable[Path]) -> None:
    if taken := [path for path in paths if os.path.lexists(path)]:
        raise ConfigError(*(f"{path} exists. Move it away, or add --force to replace it." for path in taken))


def _save(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch(mode=0o600 if path.name == ".env" else 0o666)
    with path.open("w", encoding="utf-8") as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())


def _publish(stage: Path, folder: Path, names: Iterable[str], overwrite: bool) -> None:
    with ExitStack() as undo:
        for name in names:
            target = folder / name
            target.parent.mkdir(parents=True, exist_ok=True)
            if overwrite and target.is_file():
                old = stage / f"{name}.old"
                os.link(target, old, follow_symlinks=False)
                (stage / name).replace(target)
                undo.callback(old.replace, target)
            else:
                target.hardlink_to(stage / name)  # unlike a rename, it fails if a file has appeared there
                undo.callback(target.unlink)
        undo.pop_all()


def _variables(value: object) -> Iterator[Variable]:
    if isinstance(value, Variable):
        yield value
    elif isinstance(value, Mapping):
        for inner in value.values():
            yield from _variables(inner)


def _env(secrets: Mapping[str, str]) -> str:
    return f"# {_ENV_HEADING}\n" + "".join(f"{name}={_env_value(value)}\n" for name, value in secrets.items())


def _env_value(value: str) -> str:
    if re.fullmatch(r"[\w:./@+=-]*", value, re.ASCII):
        return value
    # python-dotenv expands ${NAME} in any quotes and has no escape for it, but it expands only once.
    escapes = {"\\": "\\\\", '"': '\\"', "\n": "\\n", "\r": "\\r", "${": "${:-$}{"}
    return '"' + re.sub(r'[\\"\n\r]|\$\{', lambda found: escapes[found[0]], value) + '"'


def _yaml(settings: Mapping[str, object], notes: Iterable[str]) -> str:
    lines = [f"# {_printable(note)}".rstrip() for note in (_HEADING, *notes)]
    told: set[str] = set()
    for key, value in settings.items():
        if value is not None:
            lines += ["", *_lines({key: value}, Config, told)]
    return "\n".join(lines) + "\n"


def _lines(settings: Mapping[Any, object], shape: Any, told: set[str]) -> Iterator[str]:
    """Each setting has its description above it, the first time that it appears."""
    fields = getattr(shape, "model_fields", {})
    for key, value in settings.items():
        if value is None:
            continue
        field = fields.get(key)
        if field and field.description and field.description not in told:
            told.add(field.description)
            yield f"# {field.description}"
        if isinstance(value, Mapping) and value:
            yield f"{_inline(key)}:"
            inner = _section_in(field.annotation) if field else next(reversed(get_args(shape)), None)
            yield from (f"  {line}" for line in _lines(value, inner, told))
        elif isinstance(value, Variable):
            yield f"{_inline(key)}: {_literal(value)}"
        else:
            yield f"{_inline(key)}: {_inline(_literal(value))}"


def _section_in(shape: Any) -> Any:
    return get_args(shape)[0] if type(None) in get_args(shape) else shape


def _literal(value: object) -> object:
    if isinstance(value, Variable):
        return f"${{{value.name}{':-' if value.optional else ''}}}"
    if isinstance(value, str | Path):
        return str(value).replace("${", "$${")
    if isinstance(value, Mapping):
        return {key: _literal(inner) for key, inner in value.items()}
    return [_literal(item) for item in value] if isinstance(value, list | tuple) else value


def _inline(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    if isinstance(value, dict):
        return f"{{{', '.join(f'{_inline(key)}: {_inline(inner)}' for key, inner in value.items())}}}"
    style = None if str(value).isprintable() else '"'  # the only style that keeps a line break on one line
    text = yaml.safe_dump(
        [value], default_flow_style=True, default_style=style, allow_unicode=True, width=float("inf")
    )
    return text.strip()[1:-1]


def _printable(text: str) -> str:
    return "".join(character if character.isprintable() else " " for character in text)
