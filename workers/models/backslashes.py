"""Models write LaTeX into JSON with single backslashes, where `\\times` reads as a tab and "imes"."""

import re

from config.shipped import shipped

_COMMANDS = shipped("latex.yaml")
# A price is no formula: as in Markdown, a closing dollar follows no space, and no digit follows it.
_DOLLARS = r'\$(?!(?<=\$\$)\\n)[^$"]{1,400}(?<!\s)\$(?!\d)'  # after $$, a \n is a new line
_PARENTHESES = r'\\\\\([^"]{1,400}?\\\\\)'
_MATH = re.compile(f"({_DOLLARS}|{_PARENTHESES})")


def _lone_backslash(commands: list[str]) -> re.Pattern[str]:
    """Matches a pair too, so that its second half is never taken for a lone one."""
    no_escape = r'[^"\\/bfnrtu]|u(?![0-9a-fA-F]{4})'
    return re.compile(rf"\\\\|\\(?={no_escape}|[bfr][a-z]|(?:{'|'.join(commands)})(?![A-Za-z]))")


_IN_PROSE = _lone_backslash(_COMMANDS["anywhere"])
_IN_MATH = _lone_backslash(_COMMANDS["anywhere"] + _COMMANDS["in_math"])


def with_backslashes_doubled(json_text: str) -> str:
    parts = _MATH.split(_IN_PROSE.sub(r"\\\\", json_text))
    parts[1::2] = [_IN_MATH.sub(r"\\\\", formula) for formula in parts[1::2]]
    return "".join(parts)
