"""Writes the ledger out, one decision at a time."""

import csv
import json
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from typing import TextIO

from config.runtime.wording import words_in
from protocol.ledger import pages as ledger_pages
from protocol.ledger.decisions import Decision
from protocol.wording import day_of

Entries = Iterable[tuple[int, str, Decision]]  # each with its group's id and time zone

_COLUMNS = [
    "group",
    "id",
    "date",
    "meeting",
    "task",
    "industry",
    "question",
    "outcome",
    "action",
    "decided_by",
    "grounds",
    "options",
    "dissent",
    "assumptions",
    "go_back_if",
    "unanimous",
    "review_date",
    "result",
    "lesson",
    "right",
    "wrong",
]
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&]|^[-+]|(?<=^\d)[.)](?= )")
_LONGEST_CELL = 32_767  # that a spreadsheet takes


def as_markdown(entries: Entries, out: TextIO) -> None:
    last = None
    for group, timezone, decision in entries:
        words = words_in(decision.language)
        if group != last:
            out.write(f"# {words('ledger.heading')} · {group}\n\n")
            last = group
        out.write(f"## {ledger_pages.title(decision, words, timezone)}\n\n")
        for heading, items in ledger_pages.parts(decision, words, timezone):
            listed = "".join("- " + _MARKUP.sub(r"\\\g<0>", item) + "\n" for item in items)
            out.write(f"**{heading}**\n\n{listed}\n")


def as_json(entries: Entries, out: TextIO) -> None:
    out.write("[")
    for n, (group, _, decision) in enumerate(entries):
        fields = {"group": group} | decision.model_dump(mode="json")
        out.write((",\n" if n else "\n") + json.dumps(fields, ensure_ascii=False))
    out.write("\n]\n")


def as_csv(entries: Entries, out: TextIO) -> None:
    out.write("\ufeff")  # without it, Excel does not read Chinese
    writer = csv.DictWriter(out, _COLUMNS, quoting=csv.QUOTE_ALL)
    writer.writeheader()
    for group, timezone, decision in entries:
        days = {"date": day_of(decision.at, timezone), "review_date": day_of(decision.review_at, timezone)}
        writer.writerow(
            {"group": group, **days} | {name: _inert(text) for name, text in _cells(decision).items()}
        )


def _cells(decision: Decision) -> dict[str, str]:
    review = decision.review
    plain = ("id", "meeting", "task", "industry", "question", "outcome", "action", "go_back_if")
    return {
        **{name: getattr(decision, name) for name in plain},
        **{name: "\n".join(getattr(decision, name)) for name in ("grounds", "options", "assumptions")},
        "decided_by": decision.decided_by.name if decision.decided_by else "",
        "dissent": "\n".join(f"{each.label}: {each.text}" for each in decision.dissent),
        "unanimous": "yes" if decision.unanimous else "no",
        "result": review.result if review else "",
        "lesson": review.lesson if review else "",
        "right": ", ".join(review.right if review else ()),
        "wrong": ", ".join(review.wrong if review else ()),
    }


def _inert(text: str) -> str:
    """An apostrophe keeps a spreadsheet from taking the text for a formula, a number or a date."""
    seen = "".join(char for char in unicodedata.normalize("NFKC", text) if char.isprintable()).strip()
    is_live = seen.startswith(("=", "+", "-", "@")) or re.fullmatch(r"[\d\s.,:/%$eE+-]*\d%?", seen)
    return (f"'{text}" if is_live else text)[:_LONGEST_CELL]


FORMATS: Mapping[str, Callable[[Entries, TextIO], None]] = {
    "markdown": as_markdown,
    "json": as_json,
    "csv": as_csv,
}
