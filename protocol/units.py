"""Durations and amounts, as people type them in a chat or the config."""

import re
import unicodedata

MINUTE, HOUR, DAY = 60, 3600, 86400

_UNITS = {
    **dict.fromkeys(("s", "sec", "secs", "second", "seconds", "秒"), 1),
    **dict.fromkeys(("m", "min", "mins", "minute", "minutes", "分", "分钟"), MINUTE),
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours", "小时"), HOUR),
    **dict.fromkeys(("d", "day", "days", "天"), DAY),
}
_NUMBER = r"(?:\d{1,9}(?:\.\d{1,9})?|\.\d{1,9})"
_SPAN = rf"({_NUMBER}) ?({'|'.join(sorted(_UNITS, key=len, reverse=True))}) ?"
DURATION = rf"(?:{_SPAN}){{1,4}}"


def seconds_in(text: str) -> float | None:
    """`90s`, `1.5h` or `1h30m`. None for anything else, and for a bare number, whose unit would be a guess."""
    text = _plain(text)
    if not re.fullmatch(DURATION, text):
        return None
    return sum(float(number) * _UNITS[unit] for number, unit in re.findall(_SPAN, text))


def dollars_in(text: str) -> float | None:
    """`0.50`, `$2`, `2 USD` or `0,50`. None for anything else, and for `1,000`, which reads two ways."""
    text = re.sub(r"^(\$?\d+),(\d\d?)(?!\d)", r"\1.\2", _plain(text))
    amount = re.fullmatch(rf"\$? ?({_NUMBER}) ?(?:\$|usd|美元)?", text)
    return float(amount[1]) if amount else None


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip().lower()
