"""Sums that a seat writes out, such as `2000 杯 × (120 − 70) = 10 万`, and whether they are right."""

import operator
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import lru_cache
from itertools import pairwise

from protocol.grammar.text import fold
from protocol.meetings.forms import Speech, texts_in
from protocol.meetings.minutes import figure, phrase
from protocol.meetings.numbers import Number, numbers_in
from protocol.wording import Phrase

_LONGEST = 40  # numbers and signs on one side
_ROUGHLY, _MAGNITUDE = Decimal("0.05"), Decimal(10)
_CLAUSE = re.compile(r"[，。;:!?\n]|[,.](?![0-9])|^\s*[-*•] |\*\*", re.MULTILINE)
_EQUALS = re.compile(r"((?<![<>])=|≈|等于)")
# Not the hyphen of `break-even`, nor the stroke of `元/杯`.
_SIGN = re.compile(
    r"(?P<times>[×*]|(?<![a-z])(?:x|times)(?![a-z])|乘以)|(?P<by>÷|/(?= |[$¥€£(]|\Z)|除以)"
    r"|(?P<plus>\+)|(?P<minus>[−–]|-(?![a-z]))|\([^()]*\)|(?P<open>[(\[])|(?P<close>[)\]])"
)
_OPERATIONS = {"times": operator.mul, "by": operator.truediv, "plus": operator.add, "minus": operator.sub}
_ABOUT = re.compile("≈|~|约|左右|about|roughly")
_LOSS = re.compile("[亏负少降]|los[st]|less|short")
# Factors that need no source, in a text that speaks of such things.
_CONSTANTS = (
    (re.compile("[天日]|day"), (7, 30, 365)),
    (re.compile("[年月周]|year|annual|month|week"), (12, 52)),
    (re.compile("%"), (100,)),
)
_UNREAD = re.compile(r"[\^‰√]|[+−–-] ?[0-9.]+ ?%")  # the 10% of `120 − 70 − 10%` may be of either


@dataclass(frozen=True)
class Term:
    number: Number
    is_constant: bool  # needs no source, as the months of a year


Token = Term | str


@dataclass(frozen=True)
class Sum:
    terms: tuple[Term, ...]
    steps: tuple[Decimal, ...]  # what each operation gives. The last is the whole
    result: Number | None  # as it was written
    is_right: bool

    @property
    def written(self) -> str:
        return self.result.written if self.result else ""

    @property
    def error(self) -> Decimal:
        """How many times too large or too small its result is."""
        small, large = sorted(map(abs, (self.steps[-1], self.result.value if self.result else Decimal(0))))
        return large / small if small else Decimal("Infinity")

    @property
    def correct(self) -> str:
        is_share = bool(self.result and self.result.is_share)
        return figure(float(self.steps[-1] * (100 if is_share else 1))) + "%" * is_share


@lru_cache(maxsize=1024)  # each replay of a council reads all that was said, once for each turn
def sums_in(text: str) -> tuple[Sum, ...]:
    """Words between the numbers are units and labels. A sum with an unknown in it is passed over."""
    return tuple(_sums(text)) if _EQUALS.search(text := fold(text)) else ()


def _sums(text: str) -> Iterator[Sum]:
    constants = {value for topic, values in _CONSTANTS if topic.search(text) for value in values}
    for clause in _CLAUSE.split(text):
        parts = _EQUALS.split(clause)
        sides = [_tokens(side, constants) for side in parts[::2]] if len(parts) > 1 else []
        for n, (left, right) in enumerate(pairwise(sides)):
            said = parts[2 * n + 1] + parts[2 * n + 2]
            found = _equation(left, right, said)
            if found and not found.is_right and found.result and found.result.unit > 1:
                shared = _equation(_in_units_of(found.result.unit, left), right, said) or found
                if shared.is_right or shared.error < min(found.error, _MAGNITUDE):
                    found = shared
            if found and (found.is_right or not _may_be_misread(found, clause)):
                yield found


def _in_units_of(unit: Decimal, tokens: Sequence[Token]) -> list[Token]:
    """`30 − 8 × 2 = 14 万` gives its unit once, for all but the factors."""
    return [
        replace(token, number=token.number.counting(unit), is_constant=False)
        if isinstance(token, Term) and token.number.is_bare and before not in ("times", "by")
        else token
        for before, token in pairwise(["plus", *tokens])
    ]


def _may_be_misread(wrong: Sum, clause: str) -> bool:
    """Such a sum is no source, but nobody is told that it is wrong."""
    result, value = wrong.result, abs(wrong.steps[-1])
    return bool(_UNREAD.search(clause) or (result and _rounds_to(value * result.unit, result, clause)))


def _equation(left: Sequence[Token], right: Sequence[Token], said: str) -> Sum | None:
    before, after = _ending(left), _start(right)
    if not (before and after):
        return None
    result = after.terms[0].number
    if before.steps:
        value = before.steps[-1]
        if after.steps and after.value == value:  # on the way: 2000 × (120 − 70) = 2000 × 50
            return Sum(before.terms, before.steps, None, True)
        signed = (-value if right[0] == "minus" or (value < 0 and _LOSS.search(said)) else value,)
        values = (*signed, value / 100) if result.is_share else signed  # … × 100 = 41.7%
        is_right = any(_rounds_to(each, result, said) for each in values)
        return Sum(before.terms, before.steps, result, is_right) if is_right or not after.steps else None
    # With the result first, the number may as well be a label: `year 1 = 2000 × 50`.
    result = before.terms[0].number
    is_right = bool(after.steps) and _rounds_to(after.value, result, said)
    return Sum(after.terms, after.steps, result, True) if is_right else None


def _rounds_to(value: Decimal, written: Number, said: str) -> bool:
    """A count may be rounded up or down, as 111.1 units are 112."""
    gap = abs(value - written.value)
    is_near = gap <= _ROUGHLY * abs(value)
    if written.step <= 1 and gap < written.step:
        return True
    return is_near and (2 * gap <= written.step or bool(_ABOUT.search(said)))


def _tokens(side: str, constants: Collection[int]) -> list[Token]:
    tokens: list[Token] = []
    end = 0
    for match, number in numbers_in(side):
        if number.is_figure:
            tokens += _signs(side[end : match.start()])
            end = match.end()
            is_factor = tokens[-1:] in (["times"], ["by"])
            tokens.append(Term(number, number.value == 1 or (is_factor and number.value in constants)))
    return tokens + _signs(side[end:])


def _signs(between: str) -> list[Token]:
    """A bracket with no number in it is a note."""
    return [sign.lastgroup for sign in _SIGN.finditer(between) if sign.lastgroup]


@dataclass(frozen=True)
class _Worked:
    terms: tuple[Term, ...]
    steps: tuple[Decimal, ...]
    value: Decimal


def _ending(tokens: Sequence[Token]) -> _Worked | None:
    for start in range(max(0, len(tokens) - _LONGEST), len(tokens)):
        if worked := _worked(tokens[start:]):
            goes_on = start and (tokens[start - 1] in _OPERATIONS or tokens[start] in ("open", "minus"))
            return None if goes_on and tokens[start - 1] != "open" else worked
    return None


def _start(tokens: Sequence[Token]) -> _Worked | None:
    return next(
        filter(None, (_worked(tokens[:end]) for end in range(min(len(tokens), _LONGEST), 0, -1))), None
    )


def _worked(tokens: Sequence[Token]) -> _Worked | None:
    """None unless all of them make one expression."""
    left, steps = list(reversed(tokens)), []

    def chain(*signs: str) -> Decimal:
        def part() -> Decimal:
            return chain("times", "by") if "plus" in signs else operand()

        value = part()
        while left and left[-1] in signs:
            sign, start = str(left.pop()), len(tokens) - len(left)
            other = part()
            if "plus" in signs and _is_change(
                value, tokens[start - 2], tokens[start : len(tokens) - len(left)]
            ):
                other *= value
            value = _OPERATIONS[sign](value, other)
            steps.append(value)
        return value

    def operand() -> Decimal:
        match left.pop():
            case Term(number):
                return number.value
            case "minus":
                return -operand()
            case "open":
                value = chain("plus", "minus")
                if left.pop() == "close":
                    return value
        raise IndexError

    try:
        value = chain("plus", "minus")
    except (IndexError, ArithmeticError):
        return None
    terms = tuple(token for token in tokens if isinstance(token, Term))
    return None if left else _Worked(terms, tuple(steps), value)


def _is_change(value: Decimal, last: Token, added: Sequence[Token]) -> bool:
    """`120 − 10%` is 108, but `1 − 30% − 20%` and `150% − 10%` count in points."""
    return abs(value) > 1 and all(map(_is_share, added)) and not _is_share(last)


def _is_share(token: Token) -> bool:
    return isinstance(token, Term) and token.number.is_share


def mistakes_in(*texts: str) -> tuple[str, ...]:
    """For the seat that made them."""
    return tuple(
        f"the sum that you give as {each.written} comes to {each.correct}. Mend it, and what follows from it"
        for each in _wrong(texts)
    )


def marks_on_sums(speech: Speech) -> list[Phrase]:
    """For the group, where a mistake was not mended."""
    return [
        phrase("wrong_sum", written=each.written, correct=each.correct) for each in _wrong(texts_in(speech))
    ]


def _wrong(texts: Iterable[str]) -> list[Sum]:
    return list(dict.fromkeys(each for text in texts for each in sums_in(text) if not each.is_right))
