"""`D0007 lose right: Red Team; wrong: Strategist; freight doubled`."""

import re
from dataclasses import dataclass

from protocol.grammar import Vocabulary
from protocol.grammar.passage import Passage, skip
from protocol.grammar.text import EDGE, any_of, fold
from protocol.ledger.decisions import Result, decision_id

_ID = re.compile(rf"\s*#?(?P<d>d-?)?(?P<number>\d{{1,9}}){EDGE}")
_NOBODY = ("", "none", "nobody", "-", "无", "没有")


@dataclass(frozen=True)
class Account:
    """What a member says of an outcome. The seats are as they were typed."""

    lesson: str = ""
    right: tuple[str, ...] = ()
    wrong: tuple[str, ...] = ()
    names_seats: bool = False


def id_in(typed: str, *, bare: bool = True) -> tuple[str | None, str]:
    """The id that it starts with, and the rest. With `bare`, 7 is D0007 too."""
    text = Passage(typed)
    if not (found := _ID.match(text.plain)) or not (bare or found["d"]):
        return None, typed
    text.take(*found.span())
    return decision_id(int(found["number"])), text.rest()


def result_in(typed: str, known: Vocabulary) -> tuple[Result | None, str]:
    """`win?` and `win or lose` are no result."""
    text, results = Passage(typed), known.meanings("result")
    result = rf"({any_of(results)}){EDGE}"
    if not (found := re.match(rf"[\s:,，]*{result}[.。!]?", text.plain)):
        return None, typed
    second = re.match(rf"[ ,/|、]*+(?:or |或者?|还是|還是)? *{result}", text.plain[found.end(1) :])
    if text.plain.startswith("?", found.end(1)) or (second and results[second[1]] != results[found[1]]):
        return None, typed
    text.take(*found.span())
    return Result(results[found[1]]), text.rest()


def account_in(typed: str, known: Vocabulary, most: int = 20) -> Account:
    """What follows that many marks is all lesson."""
    text, marks = Passage(typed), known.meanings("mark")
    marked = rf"({any_of(marks)}) ?[:=]"
    # Only at the start of a clause: `what went wrong: freight` is a lesson.
    if (
        not most
        or (found := re.search(rf"(?:^|(?<=[;,，。.\n]))[^\S\n]*+(?:--)?{marked}", text.plain)) is None
    ):
        return Account(lesson=typed.strip())
    before, after = text.typed(0, found.start()), text.typed(found.end(), len(text.plain))
    mark, names = marks[found[1]], tuple[str, ...]()
    if mark != "lesson":
        rest = Passage(after)
        end = skip(re.compile(rf"(?:(?!{EDGE}{marked})[^;。.\n])*"), rest.plain, 0)
        parts = (part.strip() for part in re.split(r"[,，、]| and |和", rest.typed(0, end)))
        names = tuple(part for part in parts if fold(part) not in _NOBODY)
        after = rest.typed(end, len(rest.plain))
    more = account_in(after.lstrip(" \n;；。."), known, most - 1)
    return Account(
        lesson=" ".join(filter(None, (before.strip(" \n;；,，"), more.lesson))),
        right=(names if mark == "right" else ()) + more.right,
        wrong=(names if mark == "wrong" else ()) + more.wrong,
        names_seats=mark != "lesson" or more.names_seats,
    )
