"""Durations and amounts, as people type them in a chat or the config."""

import re
import unicodedata

MINUTE, HOUR, DAY = 60, 3600, 86400

_NAMES = {
    DAY: ("days", "day", "d", "天"),
    HOUR: ("hours", "hour", "hrs", "hr", "h", "个小时", "小时"),
    MINUTE: ("minutes", "minute", "mins", "min", "m", "分钟", "分"),
    1: ("seconds", "second", "secs", "sec", "s", "秒钟", "秒"),
}
_UNITS = {name: seconds for seconds, names in _NAMES.items() for name in names}
_NUMBER = r"(?:\d{1,9}(?:\.\d{1,9})?|\.\d{1,9})"
_SPAN = rf"({_NUMBER}) ?({'|'.join(_UNITS)}) ?"

# These two find where a value ends in a sentence. Units only get smaller: `30m 3d models` is 30m.
DURATION = r"(?=\.?\d)" + "".join(rf"(?: ?{_NUMBER} ?(?:{'|'.join(names)}))?" for names in _NAMES.values())
AMOUNT = rf"(?:\$ ?)?(?:\d{{1,9}},\d\d?|{_NUMBER})(?: ?(?:\$(?!\d)|usd|dollars?|美元))?"


def seconds_in(text: str) -> float | None:
    """`90s`, `1.5h` or `1h30m`. None for anything else, such as a bare number, whose unit is a guess."""
    text = _plain(text)
    if not re.fullmatch(rf"(?:{_SPAN}){{1,4}}", text):
        return None
    return sum(float(number) * _UNITS[unit] for number, unit in re.findall(_SPAN, text))


def dollars_in(text: str) -> float | None:
    """`0.50`, `$2`, `2 USD` or `0,50`. None for anything else, and for `1,000`, which reads two ways."""
    text = re.sub(r"^(\$?\d+),(\d\d?)(?!\d)", r"\1.\2", _plain(text))
    amount = re.fullmatch(rf"\$? ?({_NUMBER}) ?(?:\$|usd|dollars?|美元)?", text)
    return float(amount[1]) if amount else None


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip().lower()
