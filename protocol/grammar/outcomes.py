"""`D0007 lose right: Red Team; wrong: Strategist; freight doubled`."""

import re
from dataclasses import dataclass

from protocol.grammar.passage import Passage
from protocol.grammar.text import EDGE, any_of, fold
from protocol.grammar.words import MARKS, RESULTS
from protocol.ledger import Result, decision_id

_ID = re.compile(rf"\s*#?(?P<d>d-?)?(?P<number>\d{{1,9}}){EDGE}")
_RESULTS = {word: Result(result) for result, words in RESULTS.items() for word in words}
_RESULT = re.compile(rf"[\s:,，]*({any_of(_RESULTS)}){EDGE}[.。!]?")
_OR = re.compile(rf"[ ,/|、]*(?:or |或者?|还是|還是)? *({any_of(_RESULTS)}){EDGE}")
_MARKS = {word: mark for mark, words in MARKS.items() for word in words}
# Only at the start of a clause: `what went wrong: freight` is a lesson.
_MARK = re.compile(rf"(?:^|(?<=[;,，。.\n]))\s*(?:--)?({any_of(_MARKS)}) ?[:=]")
_SEATS = re.compile(rf"(?:(?!{EDGE}{any_of(_MARKS)} ?[:=])[^;。.\n])*")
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


def result_in(typed: str) -> tuple[Result | None, str]:
    """`win?` and `win or lose` are no result."""
    text = Passage(typed)
    if not (found := _RESULT.match(text.plain)):
        return None, typed
    second = _OR.match(text.plain, found.end(1))
    if text.plain.startswith("?", found.end(1)) or (second and _RESULTS[second[1]] != _RESULTS[found[1]]):
        return None, typed
    text.take(*found.span())
    return _RESULTS[found[1]], text.rest()


def account_in(typed: str, marks: int = 20) -> Account:
    """What follows that many marks is all lesson."""
    text = Passage(typed)
    if not marks or (found := _MARK.search(text.plain)) is None:
        return Account(lesson=typed.strip())
    before, after = text.typed(0, found.start()), text.typed(found.end(), len(text.plain))
    mark, names = _MARKS[found[1]], tuple[str, ...]()
    if mark != "lesson":
        rest = Passage(after)
        end = seats.end() if (seats := _SEATS.match(rest.plain)) else 0
        parts = (part.strip() for part in re.split(r"[,，、]| and |和", rest.typed(0, end)))
        names = tuple(part for part in parts if fold(part) not in _NOBODY)
        after = rest.typed(end, len(rest.plain))
    more = account_in(after.lstrip(" \n;；。."), marks - 1)
    return Account(
        lesson=" ".join(filter(None, (before.strip(" \n;；,，"), more.lesson))),
        right=(names if mark == "right" else ()) + more.right,
        wrong=(names if mark == "wrong" else ()) + more.wrong,
        names_seats=mark != "lesson" or more.names_seats,
    )
