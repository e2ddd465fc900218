"""A message as the rules read it, and the way back to what was typed."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import SequenceMatcher
from itertools import pairwise

from protocol.team import Language

Span = tuple[int, int]

_HAN = r"\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
_KANA = r"\u3040-\u30ff"
# Chinese puts no space between words, so only the other scripts' letters and digits can prolong one.
UNSPACED = rf"[{_HAN}{_KANA}]"
LETTER = rf"[^\W{_HAN}{_KANA}]"
EDGE = rf"(?:(?<!{LETTER})|(?!{LETTER}))"

OPAQUE = "\ufffc"  # stands for each character of a code span or a URL
_INVISIBLE = "\ufe0e\ufe0f\u3164"  # besides Unicode's format characters
_URL = re.compile(
    r"(?<![\w.+-])(?:[a-z][\w+-]*+://|www\.|(?:[\w-]++\.)++[a-z]++/)[!#-&(-~]*", re.ASCII | re.IGNORECASE
)


def fold(text: str) -> str:
    """In lower case, with full-width forms made plain and invisible characters dropped."""
    return text.translate({ord(char): _fold(char) for char in set(text)})


def _fold(char: str) -> str:
    if char in _INVISIBLE or unicodedata.category(char) == "Cf":
        return ""
    plain = unicodedata.normalize("NFKC", char).lower()
    # A Chinese comma is never a decimal comma.
    return plain if len(plain) == 1 and char != "，" else char


def _hide_code(text: str) -> str:
    """As in Markdown, a run of backticks is closed by the next run of the same length."""
    runs = [run.span() for run in re.finditer("`+", text)]
    closes: dict[int, int] = {}
    latest: dict[int, int] = {}
    for start, end in runs:
        if end - start in latest:
            closes[latest[end - start]] = end
        latest[end - start] = start
    pieces, done = [], 0
    for start, _ in runs:
        if start >= done and start in closes:
            pieces += [text[done:start], OPAQUE * (closes[start] - start)]
            done = closes[start]
    return "".join(pieces) + text[done:]


_PAUSE = re.compile(r"[,，、:;]?[ \t]*")
_CLOSING = re.compile(r"[\r\n)]|[.。!?]+(?!\S)|\Z")
_JOINT = re.compile(rf"\S{LETTER}|{LETTER}\S")


class Text:
    """Rules match against `plain` and `take` what is theirs. The `rest` belongs to the member."""

    def __init__(self, typed: str) -> None:
        # Dictation on iOS leaves our stand-in character behind, unseen.
        hidden = _hide_code(typed.replace(OPAQUE, _INVISIBLE[0]))
        hidden = _URL.sub(lambda url: OPAQUE * len(url[0]), hidden)
        unseen = {char for char in set(hidden) if not _fold(char)}
        self.plain = fold(hidden)
        self._typed = typed
        self._origins = [*(at for at, char in enumerate(hidden) if char not in unseen), len(typed)]
        self._taken: list[Span] = []

    def typed(self, start: int, end: int) -> str:
        return self._typed[self._origins[start] : self._origins[end]]

    def take(self, start: int, end: int) -> None:
        """Removes these characters from the rest, with the comma or colon that sets them off."""
        self._taken.append((start, skip(_PAUSE, self.plain, end)))

    def rest(self) -> str:
        """What was not taken, as it was typed, with the gaps closed."""
        size = len(self.plain)
        pieces: list[str] = []
        for (_, start), (end, _) in pairwise([(0, 0), *_merged(self._taken), (size, size)]):
            if pieces and _CLOSING.match(self.plain, start):
                pieces[-1] = pieces[-1].rstrip(" \t")
            elif (
                pieces and self.plain[start - 1] == " " and _JOINT.match(pieces[-1][-1:] + self.plain[start])
            ):
                pieces.append(" ")
            pieces.append(self.typed(start, end))
        return "".join(pieces).strip()


def _merged(spans: list[Span]) -> list[Span]:
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return merged


def skip(pattern: re.Pattern[str], plain: str, at: int) -> int:
    match = pattern.match(plain, at)
    return match.end() if match else at


def any_of(words: Iterable[str]) -> str:
    """A pattern that prefers the longest word."""
    return f"(?:{'|'.join(re.escape(word) for word in sorted(words, key=len, reverse=True))})"


TYPO = 0.75  # the least likeness of a mistyped word: two swapped letters out of four


def likeness(word: str, known: str) -> float:
    return SequenceMatcher(None, word[: 2 * len(known)], known).ratio()


_NOT_PROSE = re.compile(rf"(?:@|--|^/){LETTER}+|@{UNSPACED}{{1,6}}(?=\s)|pass_to|task_id")
_WORD = re.compile(rf"(?P<han>[{_HAN}])|(?!\d){LETTER}+|[{_KANA}]")


def language_of(text: str) -> Language:
    prose = _NOT_PROSE.sub(" ", Text(text).plain)
    is_han = [bool(word["han"]) for word in _WORD.finditer(prose) if not re.search(r"\d", word[0])]
    if not any(is_han) or re.search(f"[{_KANA}]", prose):
        return Language.EN
    # A Chinese word has about two characters. But a sentence that opens in Chinese may borrow many terms.
    characters_per_word = 1 if is_han[0] else 2
    return Language.ZH if is_han.count(True) >= characters_per_word * is_han.count(False) else Language.EN
