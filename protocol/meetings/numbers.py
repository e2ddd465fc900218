"""Numbers as people write them in English and Chinese: 1,200.50, $30k, two thousand, 30 万, 一万五, 八折."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import lru_cache

from protocol.grammar.text import any_of

Amount = tuple[Decimal, bool]  # and whether it is a share: 24 and 24% are two, and so are 0.24 and 24%

_HAN_DIGITS = str.maketrans("零〇一二两兩三四五六七八九点", "0012223456789.")
_UNITS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_WORDS = {word: n for n, word in enumerate(f"{_UNITS} sixteen seventeen eighteen nineteen".split())} | {
    word: 10 * n for n, word in enumerate(_TENS.split(), 2)
}
_POWERS = {"十": 1, "百": 2, "千": 3, "万": 4, "萬": 4, "亿": 8, "億": 8}
_POWERS |= {"hundred": 2, "thousand": 3, "million": 6, "billion": 9, "k": 3, "w": 4, "m": 6, "bn": 9}

_DIGITS = r"[0-9]{1,30}(?:,[0-9]{3}(?![0-9])){0,9}(?:\.[0-9]{1,30})?"
_HAN = "[零〇一二两兩三四五六七八九]"
_PIECE = rf"(?:{_DIGITS}|{_HAN}{{1,9}}(?:点{_HAN}{{1,9}})?)"
_HAN_POWER = r"(?:[十万萬亿億]|百(?!分)|千(?![克米瓦卡]))"
_NO_PERIOD = r"(?!(?<=[百千万萬亿億]).[年月天周个個次])"  # 十万一年 is 100,000 a year
_WORD, _WORD_POWER = any_of(_WORDS), "(?:hundred|thousand|million|billion)"
_NUMBER = re.compile(
    # Not the digits of a name, such as Q3, B2B, D0007 or option 2.
    r"(?:(?<![a-z0-9])|(?<=[0-9 ]x)|(?<=rmb|usd|cny))(?<!option )(?<!选项)(?<!选项 )"
    r"(?P<of_100>百分之)?(?P<body>"
    rf"{_DIGITS}(?:(?:k|w|m|bn)(?![a-z0-9])|(?: {_WORD_POWER}\b){{1,2}})"
    rf"|(?:{_PIECE}|十{_HAN}?)(?: ?[多余]?{_HAN_POWER}{{1,3}}(?:{_NO_PERIOD}{_PIECE})?){{0,8}}"
    rf"|(?:{_WORD}|a(?= {_WORD_POWER}))(?:[ -](?:{_WORD}|{_WORD_POWER})|(?<=red) and {_WORD}){{0,8}}(?![a-z])"
    r"|half(?![a-z])|半)"
    r"(?: ?(?P<share>%|per ?cent(?:age points?)?|个百分点|成(?![本交品员功立为熟不])|折(?![旧算合])))?"
)
_PART = re.compile(rf"(?P<power>{any_of(_POWERS)})|{_PIECE}|{_WORD}")
_WITH_UNIT = re.compile(rf"{_PIECE}((?: ?{any_of(_POWERS)})+)")
_RANGE = re.compile(r" ?(?:[-–—~到至]|to) ?[$¥€£]?")


@dataclass(frozen=True)
class Number:
    written: str
    value: Decimal  # 3% is 0.03
    step: Decimal  # what its last digit counts
    is_share: bool
    is_figure: bool  # not so `one` or `十`, which are everyday words too
    readings: frozenset[Amount]  # 5m may be metres, and the 3 of `3 到 5 万` is 3 万

    @property
    def unit(self) -> Decimal:
        """The 万 of 16 万, or the k of 30k."""
        match = _WITH_UNIT.fullmatch(self.written)
        return _count(match[1])[0] if match else Decimal(1)

    @property
    def is_bare(self) -> bool:
        return self.written.replace(".", "").isdecimal()

    def counting(self, unit: Decimal) -> "Number":
        """With a unit that was left unsaid."""
        value = self.value * unit
        return replace(self, value=value, step=self.step * unit, readings=frozenset({(value, False)}))


def numbers_in(folded: str) -> Iterator[tuple[re.Match[str], Number]]:
    """Each with its place in the text."""
    found = list(_NUMBER.finditer(folded))
    for match, following in zip(found, [*found[1:], None], strict=False):
        is_range = following and _RANGE.fullmatch(folded, match.end(), following.start())
        yield match, _read(match[0], following[0] if following and is_range else "")


@lru_cache(maxsize=4096)
def _read(written: str, up_to: str) -> Number:
    match = _NUMBER.fullmatch(written)
    body, share = (match["body"], match["share"] or match["of_100"]) if match else (written, None)
    if body in ("half", "半"):
        return Number(written, Decimal("0.5"), Decimal(1), True, False, frozenset({(Decimal("0.5"), True)}))
    count, step = _count(body)
    scale = Decimal(1 if not share else "0.1" if share in "成折" and count < 10 else "0.01")
    value = count * scale
    readings = {(value, bool(share))}
    if share == "折":
        readings.add((1 - value, True))
    if body[-1] in "wm" and body[0].isdigit():
        readings.add((_count(body[:-1])[0], False))
    if up_to and not share:
        last = _read(up_to, "")
        readings.add((count * last.value / (_first_piece(up_to) or 1), last.is_share))
    has_power = any(part["power"] for part in _PART.finditer(body))
    is_figure = body[0].isdigit() or bool(share) or (has_power and len(body) > 1)
    return Number(written.replace(",", ""), value, step * scale, bool(share), is_figure, frozenset(readings))


def _count(body: str) -> tuple[Decimal, Decimal]:
    """Its value and its step. A power multiplies all that is smaller before it."""
    terms: list[Decimal] = []
    step, power, is_bare = Decimal(1), Decimal(0), False
    for part in _PART.finditer(body):
        if part["power"]:
            power = Decimal(10) ** _POWERS[part[0]]
            factor = terms.pop() if is_bare else Decimal(0)
            while terms and terms[-1] < power:
                factor += terms.pop()
            terms.append((factor or 1) * power)
            step *= power
        else:
            piece = _piece(part[0])
            step = Decimal(1).scaleb(int(piece.as_tuple().exponent))
            if power and len(part[0]) == 1 and part.end() == len(body):  # 一万五 is 15,000
                piece, step = piece * power / 10, power / 10
            terms.append(piece)
        is_bare = not part["power"]
    return sum(terms, Decimal(0)), step


def _piece(written: str) -> Decimal:
    return Decimal(_WORDS[written] if written in _WORDS else written.translate(_HAN_DIGITS).replace(",", ""))


def _first_piece(written: str) -> Decimal | None:
    part = _PART.search(written)
    return _piece(part[0]) if part and not part["power"] else None
