"""A group's policy files, as clauses that a seat can cite and code can look up."""

import re
from collections import Counter

from protocol.grammar.text import fold
from protocol.record import Fixed, Free, Record

_NUMBER = r"\d{1,3}(?:\.\d{1,3})*"
_LEAD = r"^[ \t>#*_•-]*"
_CLAUSE = re.compile(
    rf"{_LEAD}(?:(?:§|clause|article|section|rule)\s*(?P<named>{_NUMBER})"
    rf"|(?P<code>(?-i:[A-Z]{{1,4}})-?{_NUMBER})(?![\w-])"
    r"|(?P<han>第[\d零一二三四五六七八九十百]+条|[一二三四五六七八九十]+(?=、))"
    rf"|(?P<dotted>\d{{1,3}}(?:\.\d{{1,3}})+)(?![\d%])|[(（]?(?P<plain>\d{{1,3}})(?:[.)、．）](?!\d)))"
    r"[^\S\n]*[.):：、*_]*",
    re.IGNORECASE | re.MULTILINE,
)
_NOISE = re.compile(r"\.(?:md|txt)\b|\b(?:clause|article|section|rule)\b|[\s\[\]§#:,]|\.$")


class Policy(Record):
    clauses: dict[Fixed, Free] = {}  # by id, as "advertising 3.2"

    def find(self, citation: str) -> str | None:
        """The id of the clause. A number alone will do where only one file has it."""
        cited = _plain(citation)
        whole = [name for name in self.clauses if _plain(name) == cited]
        found = whole or [name for name in self.clauses if _plain(name.rpartition(" ")[2]) == cited]
        return found[0] if len(found) == 1 else None


def clauses_in(name: str, text: str) -> dict[str, str]:
    """A clause runs from its number to the next. In a file with no numbers, each line is one: ¶1, ¶2."""
    marks = list(_CLAUSE.finditer(text))
    if not marks:
        rows = (row for line in text.splitlines() if (row := " ".join(line.split())) and row[0] != "#")
        return {f"{name} ¶{n}": row for n, row in enumerate(rows, 1)}
    clauses, seen = {}, Counter[str]()
    if preamble := " ".join(text[: marks[0].start()].split()):
        clauses[f"{name} preamble"] = preamble
    for mark, end in zip(marks, [*(mark.start() for mark in marks[1:]), len(text)], strict=True):
        number = fold(mark[mark.lastgroup or 0]).upper()
        seen[number] += 1
        again = f"({seen[number]})" if seen[number] > 1 else ""  # lists may start anew under each heading
        clauses[f"{name} {number}{again}"] = " ".join(text[mark.end() : end].split())
    return clauses


def _plain(citation: str) -> str:
    return _NOISE.sub("", fold(citation))
