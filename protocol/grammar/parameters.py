"""`--name value`, `--name=value`, a quoted value, and `(TASK_ID=T12)`."""

import re
from collections.abc import Callable
from dataclasses import replace
from difflib import get_close_matches
from typing import Any, NamedTuple

from protocol.grammar.meaning import Mistake, MistakeKind, Parameters
from protocol.grammar.passage import Passage, skip
from protocol.grammar.text import EDGE, LETTER, TYPO, fold
from protocol.units import AMOUNT, DAY, DURATION, dollars_in, seconds_in

LONGEST_DEADLINE = 7 * DAY

_DASH = "[—–―]"  # what phones make of two hyphens
_DASHES = rf"(?:--|{_DASH}{{1,2}}-?|-{_DASH})"
_NAME = r"[a-z]++(?:[-_][a-z]++)*+"
_SIGN = r"[ \t]*+(?P<sign>[=:])?[ \t]*+"
FLAG = re.compile(
    rf"(?P<bracket>\([ \t]*+)?(?<!{LETTER})(?<![-$])"
    rf"(?P<flag>(?P<dashes>{_DASHES})(?P<name>{_NAME})|task_id(?=[ \t]*+[=:])){_SIGN}"
)
_BRACKET = re.compile(r"[ \t]*+\)")

# Phones often pick the wrong curl, so either opens or closes. Left open, a quote ends with its line.
_DOUBLE, _SINGLE = '"“”„«»', "'‘’"
_APOSTROPHE = rf"(?<={LETTER})[{_SINGLE}](?={LETTER})"
_QUOTED = re.compile(
    rf"[{_DOUBLE}]([^{_DOUBLE}]*+)[{_DOUBLE}]"
    rf"|[「『]([^「『」』]*+)[」』]"
    rf"|(?<!{LETTER})[{_SINGLE}]((?:[^{_SINGLE}]|{_APOSTROPHE})*+)[{_SINGLE}]"
    rf"|[{_DOUBLE}{_SINGLE}「『]([^\n{_DOUBLE}{_SINGLE}「『]*+)"
)
# Punctuation after a word belongs to the sentence.
_IN_WORD = rf"[.,:;!?)]*+(?!{_DASHES}[a-z])[^\s.,:;!?)，。、]"
_WORD = re.compile(rf"(?:{_IN_WORD})*+")
_REPOSITORY = re.compile(r"(?:[-./]*+[a-z0-9_])*+")
_NOTHING_MORE = re.compile(rf"[ \t.。!]*+(?:[\r\n]|\Z|{_DASHES}[a-z])")

# A value is read whole or refused: `1,000` is not $1, nor `1小时半` an hour, nor `50 cents` $50.
_WHOLE = rf"(?<=\S){EDGE}(?![-.,:/，。]?\d)"
_OTHER_UNIT = (
    rf" ?(?:[%€£¥元块毛万千]|美分|人民币|(?:cents?|euros?|eur|gbp|rmb|cny|yuan|tokens|k|million){EDGE})"
)
_BAD_VALUE = re.compile(rf"{AMOUNT}(?:{_OTHER_UNIT}| (?:week|month)s?)|(?:{_IN_WORD}){{0,64}}+")
SPAN = re.compile(rf"(?>{DURATION}{_WHOLE})(?!半)")
TASK = re.compile(rf"#?(?:t-?)?(\d{{1,9}}){_WHOLE}")


def _deadline(value: str) -> float | None:
    seconds = seconds_in(fold(value))
    return seconds if seconds and seconds <= LONGEST_DEADLINE else None


def _budget(value: str) -> float | None:
    return dollars_in(fold(value)) or None


def task_id(value: str) -> str | None:
    match = TASK.fullmatch(fold(value))
    return f"T{int(match[1])}" if match else None


class _Rule(NamedTuple):
    shape: re.Pattern[str]  # finds the end of a value that has no quotes
    read: Callable[[str], Any]  # None for a bad value
    fault: MistakeKind


RULES = {
    "deadline": _Rule(SPAN, _deadline, MistakeKind.BAD_DEADLINE),
    "budget": _Rule(re.compile(rf"(?>{AMOUNT}{_WHOLE})(?!{_OTHER_UNIT})"), _budget, MistakeKind.BAD_BUDGET),
    "deliverable": _Rule(_WORD, lambda value: value or None, MistakeKind.MISSING_VALUE),
    "task": _Rule(TASK, task_id, MistakeKind.BAD_TASK),
}


def take_parameters(text: Passage, *, passed: bool = False) -> Parameters | Mistake:
    """Takes ours. Any other flag stays in the text, for the agent."""
    parameters, at = Parameters(), 0
    while flag := FLAG.search(text.plain, at):
        at = flag.end()
        spelled = "task" if flag["name"] in (None, "task_id", "task-id") else flag["name"]
        name = spelled if spelled in RULES else next(iter(get_close_matches(spelled, RULES, 1, TYPO)), None)
        if name is None or (name in ("task", "deliverable") and _runs_on(flag)):
            continue
        written, end, fits = value_at(text, at, RULES[name].shape)
        value = RULES[name].read(written) if fits else None
        word = text.typed(*flag.span("flag"))
        if name != spelled:
            # A bare number would make a task id of `--mask 3`.
            if value is not None and not (name == "task" and written.isdecimal()):
                return Mistake.at(word, MistakeKind.UNKNOWN_PARAMETER, f"--{name}")
        elif value is not None:
            if getattr(parameters, name) not in (None, value):
                return Mistake.at(word, MistakeKind.REPEATED_PARAMETER, name)
            parameters = replace(parameters, **{name: value})
            closed = flag["bracket"] and _BRACKET.match(text.plain, end)
            text.take(*((flag.start(), closed.end()) if closed else (flag.start("flag"), end)))
            at = end
        elif _is_meant(flag, end, passed=passed):
            return Mistake.at(
                written or word, RULES[name].fault if written else MistakeKind.MISSING_VALUE, name
            )
    return parameters


def without_repositories(request: str) -> tuple[str, set[str]]:
    """And the names that `--repo` gave. It is no parameter for a team that has none, so the desk takes it."""
    text, names = Passage(request), set()
    for flag in FLAG.finditer(text.plain):
        if flag["name"] in ("repo", "repository") and not _runs_on(flag):
            name, end, _ = value_at(text, flag.end(), _REPOSITORY)
            if _is_meant(flag, end, passed=False) or flag["name"] == "repo":
                names.add(fold(name))
                text.take(flag.start("flag"), end)
    return (text.rest() if names else request), names


def _runs_on(flag: re.Match[str]) -> bool:
    """`--task2` is another flag, and `计划——deliverable很重要` is prose."""
    following = flag.string[flag.end("flag") : flag.end("flag") + 1]
    return following.isdigit() if flag["dashes"] == "--" else following.isalnum()


def value_at(text: Passage, at: int, shape: re.Pattern[str]) -> tuple[str, int, bool]:
    """As it was typed, where it ends, and whether that end is certain."""
    if quoted := _QUOTED.match(text.plain, at):
        return text.typed(*quoted.span(quoted.lastindex or 0)).strip(), quoted.end(), True
    shaped = shape.match(text.plain, at)
    end = shaped.end() if shaped else skip(_BAD_VALUE, text.plain, at)
    return text.typed(at, end), end, bool(shaped)


def _is_meant(flag: re.Match[str], end: int, *, passed: bool) -> bool:
    """Whether a bad value is a mistake: `—budget is tight` is prose, and `TASK_ID=abc` may be a script's."""
    if not flag["dashes"]:
        return passed or bool(flag["bracket"])
    if flag["dashes"] == "--" or flag["sign"] == "=":
        return True
    return bool(re.search(r"\d", flag.string[flag.end() : end]) or _NOTHING_MORE.match(flag.string, end))
