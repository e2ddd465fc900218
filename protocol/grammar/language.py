"""Which language a message is in, as far as its letters tell."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from protocol.grammar.passage import Passage
from protocol.grammar.text import LETTER, UNSPACED
from protocol.team import ENGLISH, Language

_NOT_PROSE = re.compile(rf"(?:@|--|^/){LETTER}+|@{UNSPACED}{{1,6}}(?=\s)|pass_to|task_id")
_WORD = re.compile(rf"{UNSPACED}|(?!\d){LETTER}+")


class Script(NamedTuple):
    """Each is the inside of a character class."""

    letters: str
    foreign_letters: str


def has_prose(text: str) -> bool:
    return bool(_words_in(_prose(text)))


def language_of(text: str, scripts: Mapping[Language, Script]) -> Language:
    words = _words_in(prose := _prose(text))
    for language, (letters, foreign) in scripts.items():
        own = list(filter(re.compile(f"[{letters}]").match, words))
        if not own or (foreign and re.search(f"[{foreign}]", prose)):
            continue
        # A Chinese word has about two characters. But a sentence that opens in Chinese may borrow many terms.
        per_word = 2 if own[0] != words[0] and re.match(UNSPACED, own[0]) else 1
        if len(own) >= per_word * (len(words) - len(own)):
            return language
    return ENGLISH


def _prose(text: str) -> str:
    return _NOT_PROSE.sub(" ", Passage(text).plain)


def _words_in(prose: str) -> list[str]:
    return [word for word in _WORD.findall(prose) if not re.search(r"\d", word)]
