"""Word stores no list numbers, only the rules to count them by. People still ask about "clause 3.2"."""

import re
from collections import defaultdict
from string import ascii_lowercase

from lxml.etree import _Element

from workers.documents.package import qn

_ROMAN = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")


class Numbering:
    def __init__(self, rules: _Element) -> None:
        self._rules = rules
        self._counts: dict[str | None, dict[int, int]] = defaultdict(dict)
        self._begun: set[tuple[str, int]] = set()

    def next(self, list_id: str, depth: int) -> str:
        """The label of the list's next item at this depth."""
        instance = _child(self._rules, "num", "numId", list_id)
        scheme_id = setting(instance, "abstractNumId")
        scheme = _child(self._rules, "abstractNum", "abstractNumId", scheme_id)
        if style := setting(scheme, "numStyleLink"):  # the levels are those of a list style
            scheme = next((each for each in self._rules if setting(each, "styleLink") == style), None)
        levels = [_child(scheme, "lvl", "ilvl", str(level)) for level in range(9)]
        if not 0 <= depth < len(levels) or levels[depth] is None:
            return ""
        if setting(levels[depth], "numFmt") == "bullet":
            return "  " * depth + "- "

        # Lists of one scheme count on from each other, unless one says where it starts.
        starts = [int(setting(level, "start") or 0) for level in levels]
        counts = self._counts[scheme_id]
        restart = setting(_child(instance, "lvlOverride", "ilvl", str(depth)), "startOverride")
        if restart and (list_id, depth) not in self._begun:
            counts[depth] = int(restart)
        else:
            counts[depth] = counts[depth] + 1 if depth in counts else starts[depth]
        self._begun.add((list_id, depth))
        self._counts[scheme_id] = {level: counts.get(level, starts[level]) for level in range(depth + 1)}

        def number(placeholder: re.Match[str]) -> str:
            level = int(placeholder[1]) - 1
            return _spelled(counts.get(level, starts[level]), setting(levels[level], "numFmt") or "")

        return re.sub(r"%([1-9])", number, setting(levels[depth], "lvlText") or "") + " "


def setting(element: _Element | None, *path: str) -> str | None:
    found = None if element is None else element.find("/".join(qn(f"w:{step}") for step in path))
    return None if found is None else found.get(qn("w:val"))


def _child(parent: _Element | None, tag: str, key: str, value: str | None) -> _Element | None:
    children = () if parent is None else parent.iterchildren(qn(f"w:{tag}"))
    return next((child for child in children if child.get(qn(f"w:{key}")) == value), None)


def _spelled(number: int, style: str) -> str:
    spelling = str(number)
    if style.endswith("Letter") and 0 < number <= 26:
        spelling = ascii_lowercase[number - 1]
    elif style.endswith("Roman") and 0 < number < 40:
        spelling = "x" * (number // 10) + _ROMAN[number % 10]
    return spelling.upper() if style.startswith("upper") else spelling
