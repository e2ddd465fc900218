"""The Surgeon's edits. Code applies them, so nothing changes that the diff does not show."""

from collections.abc import Sequence
from difflib import Match, SequenceMatcher
from itertools import pairwise

from protocol.core.forms import Prose
from protocol.record import Free, Record

_COMPARISONS = 500_000  # of lines, for one diff


class Edit(Record):
    find: Free
    replace: Prose


def applied(document: str, edits: Sequence[Edit]) -> str:
    """All edits refer to the document as it is. A ValueError's text tells the Surgeon what to mend."""
    spans = sorted((*_span(document, edit, number), edit.replace) for number, edit in enumerate(edits, 1))
    if any(end > start for (_, end, _), (start, _, _) in pairwise(spans)):
        raise ValueError("two edits overlap. Make them one")
    for start, end, replacement in reversed(spans):
        document = document[:start] + replacement + document[end:]
    return document


def _span(document: str, edit: Edit, number: int) -> tuple[int, int]:
    start = document.find(edit.find) if edit.find else -1
    if start < 0:
        raise ValueError(f"the `find` of edit {number} is not in the document. Copy it exactly")
    if document.find(edit.find, start + 1) >= 0:
        raise ValueError(f"the `find` of edit {number} is in the document more than once. Make it longer")
    return start, start + len(edit.find)


def diff(before: str, after: str) -> str:
    """A unified diff with one line of context, and no names of files."""
    old, new, rows = before.split("\n"), after.split("\n"), []
    for hunk in _Matcher(old, new).get_grouped_opcodes(1):
        (_, old_start, _, new_start, _), (_, _, old_end, _, new_end) = hunk[0], hunk[-1]
        rows.append(f"@@ -{_lines(old_start, old_end)} +{_lines(new_start, new_end)} @@")
        for change, a, b, c, d in hunk:
            if change == "equal":
                rows += (f" {line}" for line in old[a:b])
            else:
                rows += [*(f"-{line}" for line in old[a:b]), *(f"+{line}" for line in new[c:d])]
    return "\n".join(rows)


def _lines(start: int, end: int) -> str:
    return str(end) if end - start == 1 else f"{min(start + 1, end)},{end - start}"


class _Matcher(SequenceMatcher[str]):
    """Shuffled lines take cubic time to match. With its effort spent, the rest counts as replaced."""

    def __init__(self, old: Sequence[str], new: Sequence[str]) -> None:
        super().__init__(None, old, new)
        self._old, self._left = old, _COMPARISONS

    def find_longest_match(
        self, alo: int = 0, ahi: int | None = None, blo: int = 0, bhi: int | None = None
    ) -> Match:
        if self._left > 0:
            places: dict[str, list[int]] = vars(self)["b2j"]
            self._left -= sum(1 + len(places.get(line, ())) for line in self._old[alo:ahi])
        return super().find_longest_match(alo, ahi, blo, bhi) if self._left > 0 else Match(alo, blo, 0)
