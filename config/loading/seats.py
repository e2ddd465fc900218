"""Reads seat files: the shipped ones, then a team's own, whose keys replace theirs."""

import re
from collections.abc import Collection, Iterator, Mapping
from functools import cache
from pathlib import Path

import yaml

from config.loading import syntax
from config.loading.mistakes import ConfigError, masked
from config.loading.sources import Sources, Unreadable
from config.runtime.settings import Config
from config.runtime.values import either, nearest
from config.shipped import pages_in
from protocol.meetings.seats import Seat
from protocol.team import Language

LONGEST_FILE, LONGEST_LABEL, MOST_GUESTS = 8000, 32, 8
JOINABLE = ("explore", "council")

_TEXTS, _LISTS = ("remit", "model", "bot"), ("questions", "never_says", "joins")
_KEYS = ("label", *_TEXTS, *_LISTS)
_NAME = re.compile(r"\w[\w -]{0,31}")


class _Wrong(Exception):
    def __init__(self, node: yaml.Node, fix: str) -> None:
        self.line, self.fix = node.start_mark.line + 1, fix


@cache
def shipped_seats() -> Mapping[str, Seat]:
    return {name: _seat(name, name, text, None, {}) for name, text in pages_in("seats").items()}


def read_seats(config: Config, folder: Path, sources: Sources) -> dict[str, Seat]:
    seats, mistakes, read = dict(shipped_seats()), [], set()
    known = {"model": config.models.keys(), "bot": config.agents.keys(), "joins": JOINABLE}
    for path in sources.files_in(folder):
        name, where = path.stem.lower(), f"{folder.name}/{path.name}"
        if path.suffix.lower() == ".md" and name == "readme":
            continue
        try:
            if path.suffix.lower() not in (".yaml", ".yml") or not _NAME.fullmatch(name):
                raise ConfigError(f"{where} is no seat file. Name it like cfo.yaml, or move it out.")
            if name in read:
                raise ConfigError(f"{where} is a second file for the seat {name}. Keep one.")
            read.add(name)
            seats[name] = _seat(name, where, sources.read(path) or "", seats.get(name), known)
        except Unreadable as error:
            mistakes.append(f"{where} {error}")
        except ConfigError as error:
            mistakes.append(str(error))
    if sum(bool(seat.joins) for seat in seats.values()) > MOST_GUESTS:
        mistakes.append(
            f"{folder.name}: More than {MOST_GUESTS} seats join a meeting. Take joins out of some."
        )
    if mistakes:
        raise ConfigError(*mistakes)
    return seats


def _seat(name: str, where: str, text: str, base: Seat | None, known: Mapping[str, Collection[str]]) -> Seat:
    if len(text) > LONGEST_FILE:
        raise ConfigError(f"{where} has more than {LONGEST_FILE:,} characters. Make it shorter.")
    root = syntax.parse(where, text)
    if not isinstance(root, yaml.MappingNode):
        raise ConfigError(
            f"{where}:1: The file has no key: value lines. Start with remit: and the seat's job."
        )
    fields: dict[str, object] = {}
    mistakes = []
    for key, value in root.value:
        try:
            if (field := _key(key)) in fields:
                raise _Wrong(key, f"{field} is set twice. Keep one.")
            fields.update(_read(field, value, known.get(field)))
        except _Wrong as wrong:
            mistakes.append(f"{where}:{wrong.line}: {wrong.fix}")
    if not (mistakes or base or "remit" in fields):
        meant = nearest(name, shipped_seats())
        hint = f", or name the file {meant}.yaml to change that seat" if meant else ""
        mistakes.append(f"{where}:1: remit is missing. Say what this seat answers for{hint}.")
    if mistakes:
        raise ConfigError(*mistakes)
    return Seat.model_validate((dict(base) if base else {"name": name, "label": name.capitalize()}) | fields)


def _key(node: yaml.Node) -> str:
    written = re.sub(r"[\s_-]", "", str(node.value)).lower()
    if field := next((key for key in _KEYS if key.replace("_", "") == written), None):
        return field
    meant = nearest(written, _KEYS)
    fix = f"Did you mean {meant}?" if meant else f"Use {either(_KEYS)}."
    raise _Wrong(node, f"{masked(str(node.value))} is not a key of a seat. {fix}")


def _read(field: str, node: yaml.Node, allowed: Collection[str] | None) -> Iterator[tuple[str, object]]:
    if field == "label":
        labels = _labels(node)
        yield from (
            ("label", labels.get(Language.EN) or next(iter(labels.values()))),
            ("translations", labels),
        )
    elif field in _TEXTS:
        yield field, _text(field, node, allowed)
    else:
        items = node.value if isinstance(node, yaml.SequenceNode) else [node] if node.value else []
        yield field, tuple(_text(field, item, allowed) for item in items)


def _labels(node: yaml.Node) -> dict[str, str]:
    is_translated = isinstance(node, yaml.MappingNode) and node.value
    pairs = [(str(key.value), value) for key, value in node.value] if is_translated else [(Language.EN, node)]
    labels = {language: _text("label", value, None) for language, value in pairs}
    if not labels.keys() <= set(Language):
        raise _Wrong(node, f"label has an unknown language. Use {either(Language)}.")
    if any(len(label) > LONGEST_LABEL or re.search(r"[\[\]\n]", label) for label in labels.values()):
        raise _Wrong(
            node, f"label is not valid. Use one line of up to {LONGEST_LABEL} characters, with no brackets."
        )
    return labels


def _text(field: str, node: yaml.Node, allowed: Collection[str] | None) -> str:
    if not isinstance(node, yaml.ScalarNode):
        raise _Wrong(node, f"{field} needs text here. Put it in quotes if it starts with [ or has a colon.")
    if not (text := str(node.value).strip()):
        raise _Wrong(node, f"{field} is empty. Fill it in, or remove it.")
    if allowed is None:
        return text
    if found := next((name for name in allowed if name.lower() == text.lower().lstrip("@")), None):
        return found
    raise _Wrong(node, f'{field} is "{masked(text)}". Use {either(allowed)}.')
