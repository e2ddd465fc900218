"""A message as the rules read it, and the way back to what was typed."""

import re
from itertools import pairwise

from protocol.grammar.text import LETTER, fold

Span = tuple[int, int]

OPAQUE = "\ufffc"  # stands for each character of a code span or a URL
_URL = re.compile(
    r"(?<![\w.+-])(?:[a-z][\w+-]*+://|www\.|(?:[\w-]++\.)++[a-z]++/)[!#-&(-~]*", re.ASCII | re.IGNORECASE
)
_PAUSE = re.compile(r"[,，、:;]?[ \t]*")
_CLOSING = re.compile(r"[\r\n)]|[.。!?]+(?!\S)|\Z")
_JOINT = re.compile(rf"\S{LETTER}|{LETTER}\S")


class Passage:
    """Rules match against `plain` and `take` what is theirs. The `rest` belongs to the member."""

    def __init__(self, typed: str) -> None:
        # Dictation on iOS leaves our stand-in character behind, unseen.
        hidden = _hide_code(typed.replace(OPAQUE, "\ufe0e"))
        hidden = _URL.sub(lambda url: OPAQUE * len(url[0]), hidden)
        unseen = {char for char in set(hidden) if not fold(char)}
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


def skip(pattern: re.Pattern[str], plain: str, at: int) -> int:
    match = pattern.match(plain, at)
    return match.end() if match else at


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


def _merged(spans: list[Span]) -> list[Span]:
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return merged
