"""Reads seat files: the shipped ones, then a team's own, whose keys replace theirs."""

import re
from collections.abc import Collection, Mapping
from functools import cache
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, ValidationInfo

from config.loading import syntax
from config.loading.document import Document
from config.loading.mistakes import ConfigError, Mistake
from config.loading.sources import Sources, Unreadable
from config.runtime.settings import Config, Section
from config.runtime.values import either, nearest, one_of
from config.runtime.wording import languages
from config.shipped import pages_in
from protocol.meetings.seats import Seat
from protocol.team import ENGLISH, Language

LONGEST_FILE, LONGEST_LABEL, MOST_GUESTS = 8000, 32, 8
JOINABLE = ("explore", "council")

_NAME = re.compile(r"\w[\w -]{0,31}")

Choices = Mapping[str, Collection[str]]  # the names that a key may have, by key


def _filled(text: str, info: ValidationInfo) -> str:
    """Where the key has choices, it gives the one that is meant."""
    if not text:
        raise ValueError("Fill it in, or remove it.")
    if (choices := (info.context or {}).get(info.field_name)) is None:
        return text
    if found := next((name for name in choices if name.lower() == text.lower().lstrip("@")), None):
        return str(found)
    raise ValueError(f"Use {either(choices)}.")


def _fitting(labels: dict[Language, str]) -> dict[Language, str]:
    if any(len(label) > LONGEST_LABEL or re.search(r"[\[\]\n]", label) for label in labels.values()):
        raise ValueError(f"Use one line of up to {LONGEST_LABEL} characters, with no brackets.")
    return labels


_Text = Annotated[str, AfterValidator(_filled)]
# A text may hold commas, so one value is one item. None at all empties a shipped seat's list.
_Texts = Annotated[
    tuple[_Text, ...], BeforeValidator(lambda one: one if isinstance(one, list) else [one] if one else [])
]
_Labels = Annotated[
    dict[Annotated[Language, one_of(*languages())], _Text],
    BeforeValidator(lambda one: one if one and isinstance(one, dict) else {ENGLISH: one}),
    AfterValidator(_fitting),
]


class SeatFile(Section):
    label: _Labels = {}
    remit: _Text = ""
    model: _Text = ""
    bot: _Text = ""
    questions: _Texts = ()
    never_says: _Texts = ()
    joins: _Texts = ()

    def over(self, base: Seat) -> Seat:
        seat = base.but(**self.model_dump(exclude_unset=True, exclude={"label"}))
        label = self.label.get(ENGLISH) or next(iter(self.label.values()), "")
        return seat.but(label=label, translations=self.label) if label else seat


@cache
def shipped_seats() -> Mapping[str, Seat]:
    return {name: _seat(name, name, text, None, {}) for name, text in pages_in("seats").items()}


def read_seats(config: Config, folder: Path, sources: Sources) -> dict[str, Seat]:
    seats, mistakes, read = dict(shipped_seats()), [], set()
    choices = {"model": config.models.keys(), "bot": config.agents.keys(), "joins": JOINABLE}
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
            seats[name] = _seat(name, where, sources.read(path) or "", seats.get(name), choices)
        except Unreadable as error:
            mistakes.append(f"{where} {error.why}")
        except ConfigError as error:
            mistakes.append(str(error))
    if sum(bool(seat.joins) for seat in seats.values()) > MOST_GUESTS:
        mistakes.append(
            f"{folder.name}: More than {MOST_GUESTS} seats join a meeting. Take joins out of some."
        )
    if mistakes:
        raise ConfigError(*mistakes)
    return seats


def _seat(name: str, where: str, text: str, base: Seat | None, choices: Choices) -> Seat:
    if len(text) > LONGEST_FILE:
        raise ConfigError(f"{where} has more than {LONGEST_FILE:,} characters. Make it shorter.")
    root = syntax.parse(where, text, "Start with remit: and the seat's job.")
    document = Document(where, root, SeatFile, variables=None)
    written = document.validated(context=choices)
    if not (base or written.remit):
        meant = nearest(name, shipped_seats())
        hint = f", or name the file {meant}.yaml to change that seat" if meant else ""
        raise document.error([Mistake(("remit",), f"Say what this seat answers for{hint}.", "is missing")])
    return written.over(base or Seat(name=name, label=name.capitalize(), remit=""))
