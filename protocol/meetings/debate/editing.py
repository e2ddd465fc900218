"""The Surgeon's edits. Code applies them, so nothing changes that the diff does not show."""

from collections.abc import Sequence
from difflib import unified_diff
from itertools import pairwise

from protocol.core.forms import Prose
from protocol.record import Free, Record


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
    return "\n".join(list(unified_diff(before.split("\n"), after.split("\n"), n=1, lineterm=""))[2:])
