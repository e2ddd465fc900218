"""Replaces one text by another, or says why it cannot, so that the next try can succeed."""

import re
from difflib import get_close_matches
from itertools import accumulate, islice

from workers.tools.context import ToolError

_NUMBER = re.compile(r"(?m)^ *\d+\t")  # as read_file puts before a line
_COMPARED = 20_000  # lines, among which the nearest is looked for
_QUOTED = 3000


def replaced(path: str, text: str, old: str, new: str, *, everywhere: bool) -> str:
    if "\r\n" in text and text.count("\r\n") == text.count("\n"):
        old, new = (re.sub("\r?\n", "\r\n", part) for part in (old, new))
    if not old:
        raise ToolError("old is empty. Give the text to replace, or use write_file for a whole file.")
    if old == new:
        raise ToolError("old and new are the same, so nothing would change.")
    if old not in text:
        raise ToolError(f"{path} does not hold old. {_why_not(text, old, new)}")
    if (count := text.count(old)) > 1 and not everywhere:
        places = (_line_at(text, found.start()) for found in islice(re.finditer(re.escape(old), text), 10))
        raise ToolError(
            f"{path} holds old {count} times, at line {', '.join(map(str, dict.fromkeys(places)))}. "
            "Add the text around the one that you mean, or set everywhere."
        )
    return text.replace(old, new)


def _why_not(text: str, old: str, new: str) -> str:
    lines, wanted = text.split("\n"), old.strip().split("\n")
    if (bare := _NUMBER.sub("", old)).strip() and bare in text:
        return "Leave out the line numbers, which are not in the file."
    if place := _but_for_spaces(lines, old):
        return f"Only its spaces, tabs or line ends differ. {_quoted(lines, *place)}"
    if len(new.strip()) > 8 and new in text and new not in old:
        return f"It holds new at line {_line_at(text, text.index(new))}, so the edit may be made already."
    anchor = max(wanted, key=len)
    gists = [line.strip()[:200] for line in lines[:_COMPARED]]
    for near in filter(None, get_close_matches(anchor.strip()[:200], gists, n=1)):
        first = max(gists.index(near) - wanted.index(anchor), 0)
        return f"This comes nearest. {_quoted(lines, first, first + len(wanted))}"
    return "Nothing in it is like that. Read the file, and copy the text exactly."


def _but_for_spaces(lines: list[str], old: str) -> tuple[int, int] | None:
    """The lines that have the same characters, once all white space is left out."""
    squeezed, wanted = ["".join(line.split()) for line in lines], "".join(old.split())
    if not wanted or (at := "".join(squeezed).find(wanted)) < 0:
        return None
    ends = list(accumulate(map(len, squeezed)))
    return sum(end <= at for end in ends), sum(end < at + len(wanted) for end in ends) + 1


def _quoted(lines: list[str], first: int, end: int) -> str:
    return f"From line {first + 1}, it has:\n" + "\n".join(lines[first:end])[:_QUOTED]


def _line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1
