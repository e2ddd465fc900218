"""Reads the locale files. A language is a folder of them, and takes from English what it leaves out."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from math import inf
from typing import Any

import yaml

from config.shipped import ROOT, pages_in, shipped
from protocol.grammar import Script, Vocabulary
from protocol.grammar.text import fold
from protocol.team import ENGLISH, Language
from protocol.wording import Words


@cache
def languages() -> Mapping[Language, str]:
    """With the name that each has for itself."""
    codes = sorted(page.parent.name for page in ROOT.glob("locales/*/language.yaml"))
    return {code: shipped(f"locales/{code}/language.yaml")["language"]["own_name"] for code in codes}


def language_for(locale: str, otherwise: Language = ENGLISH) -> Language:
    """From a code such as zh-hans or zh_CN.UTF-8."""
    code = re.split(r"[-_.]", locale.lower())[0]
    return code if code in languages() else otherwise


@cache
def words_in(language: Language) -> Words:
    return Words(dict(phrases_in(ENGLISH) + phrases_in(language)))


@cache
def scripts() -> Mapping[Language, Script]:
    """Of the languages that can be told by their letters."""
    own = {language: words_in(language).phrases for language in languages()}
    return {
        language: Script(phrases["language.letters"], phrases["language.foreign_letters"])
        for language, phrases in own.items()
        if phrases["language.letters"]
    }


@cache
def vocabulary_of(revision: float = inf, language: Language | None = None) -> Vocabulary:
    """What a round understands. With no arguments, all the words that there are today."""
    spoken = (
        each
        for each in languages()
        if language in (None, each) or ("language.everywhere", "yes") in phrases_in(each)
    )
    lists = [pair for each in spoken for pair in phrases_in(each)]
    lists += (
        pair for tree in shipped("locales/answers.yaml").values() for pair in _flattened(tree, "typed.")
    )
    return Vocabulary(
        (name[1], (fold(word.strip()) for word in listing.split(",") if word.strip()))
        for key, listing in lists
        if (name := re.fullmatch(r"typed\.([^@]+)(?:@(\d+))?", key)) and int(name[2] or 1) <= revision
    )


@cache
def phrases_in(language: Language) -> list[tuple[str, str]]:
    trees = (yaml.load(page, yaml.CBaseLoader) for page in pages_in(f"locales/{language}").values())
    return [pair for tree in trees for pair in _flattened(tree)]


def _flattened(tree: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for name, value in tree.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value
