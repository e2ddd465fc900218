"""Letters and words, in scripts with and without spaces, however a phone spells them."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import SequenceMatcher
from typing import Literal

HAN = r"\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
KANA = r"\u3040-\u30ff"
# Chinese puts no space between words, so only the other scripts' letters and digits can prolong one.
UNSPACED = rf"[{HAN}{KANA}]"
LETTER = rf"[^\W{HAN}{KANA}]"
EDGE = rf"(?:(?<!{LETTER})|(?!{LETTER}))"

_INVISIBLE = "\ufe0e\ufe0f\u3164"  # besides Unicode's format characters
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")
_LONG_NUMBER = re.compile(r"(?<![\d.])[1-9]\d{3,17}(?!\d)")


def fold(text: str) -> str:
    """In lower case, with full-width forms made plain and invisible characters dropped."""
    if text.isascii():
        return text.lower()
    return text.translate({ord(char): _fold(char) for char in set(text)})


def squeezed(text: str) -> str:
    """Folded, on one line, with one space between words."""
    return " ".join(fold(text).split())


def _fold(char: str) -> str:
    if char in _INVISIBLE or unicodedata.category(char) == "Cf":
        return ""
    plain = unicodedata.normalize("NFKC", char).lower()
    # A Chinese comma is never a decimal comma.
    return plain if len(plain) == 1 and char != "，" else char


def normalized(form: Literal["NFKC", "NFKD"], text: str) -> str:
    """Piece by piece, since sorting a run of accents takes the square of its length."""
    if text.isascii():
        return text
    return "".join(unicodedata.normalize(form, text[at : at + 256]) for at in range(0, len(text), 256))


def ungrouped(text: str) -> str:
    """1,200 as 1200."""
    return _THOUSANDS.sub("", text)


def spellings(word: str) -> set[str]:
    """With and without commas in its numbers."""
    return {word, ungrouped(word), _LONG_NUMBER.sub(lambda number: f"{int(number[0]):,}", ungrouped(word))}


def any_of(words: Iterable[str]) -> str:
    """A pattern that prefers the longest word."""
    return f"(?:{'|'.join(re.escape(word) for word in sorted(words, key=len, reverse=True))})"


TYPO = 0.75  # the least likeness of a mistyped word: two swapped letters out of four


def likeness(word: str, known: str) -> float:
    return SequenceMatcher(None, word[: 2 * len(known)], known).ratio()
