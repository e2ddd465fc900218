"""`--in 2h`, `--at "2027-01-04 15:00"` and `--cron "0 9 * * 1"`, which work without their quotes too."""

import re

from protocol.grammar.parameters import FLAG, SPAN, value_at
from protocol.grammar.passage import OPAQUE, Passage
from protocol.schedules.timing import Mistimed

_FIELD = r"(?:[\d*?,/#-]|l|w|sun|mon|tue|wed|thu|fri|sat|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)++"
_SHAPES = {
    way: re.compile(f"{OPAQUE}++|{shape}")
    for way, shape in {
        "in": SPAN.pattern,
        # `3:00 pm` is refused, and not read as the night's.
        "at": r"(?:[\d./-]{8,10}[ t])?\d\d?:\d\d(?::\d\d)?+(?![\d:+-]| ?(?:[ap]\.?m|z|utc|gmt)\b)",
        "cron": rf"{_FIELD}(?: ++{_FIELD}){{4}}(?: ++[*?](?!\S))?+(?![a-z])",
    }.items()
}


def take_time(typed: str) -> tuple[str, str, str]:
    """The way in which the time is given, its value, and the rest of the words."""
    text = Passage(typed)
    # After two plain hyphens it is meant. After a dash it may be prose, as in `call Ann —at home`.
    flags = [flag for flag in FLAG.finditer(text.plain) if flag["name"] in _SHAPES]
    values = [(flag, *value_at(text, flag.end(), _SHAPES[flag["name"]])) for flag in flags]
    meant = [(flag, value, end, fits) for flag, value, end, fits in values if fits or flag["dashes"] == "--"]
    if len(meant) != 1:
        raise Mistimed("twice" if meant else "missing")
    flag, value, end, fits = meant[0]
    if not fits:
        raise Mistimed(flag["name"], word=text.typed(flag.end(), len(text.plain))[:20])
    text.take(flag.start("flag"), end)
    return flag["name"], value, text.rest()
