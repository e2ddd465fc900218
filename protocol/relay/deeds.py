"""What really ran, and what was asked for and did not, as a card lists it."""

import re
from collections.abc import Sequence

from protocol.card import Space
from protocol.foreign import one_line
from protocol.text import Text, bold, lines
from protocol.tools import Deed, Ending
from protocol.wording import Words

_RAN = (Ending.EXITED, Ending.STOPPED, Ending.DONE, Ending.FAILED, Ending.UNKNOWN)
_COMMAND = 60  # characters. The console has all of it
_SCRIPT_STARTS = re.compile(r"""(?: -)? ?<<| -[ce] ["']|\n""")


def listed(deeds: Sequence[Deed], space: Space, words: Words) -> Text:
    return lines(
        _section("heading.ran", [deed for deed in deeds if deed.ending in _RAN], space, words),
        _section("heading.not_run", [deed for deed in deeds if deed.ending not in _RAN], space, words),
    )


def named(command: str, width: int, words: Words) -> Text:
    """A script in a command cannot be read on one line, so only what it was given to is named."""
    command = command.strip()
    script = _SCRIPT_STARTS.search(command) if len(command) > _COMMAND or "\n" in command else None
    shown = Text(one_line(command[: script.start()] if script else command, width)).marked("code")
    return shown + (words("deeds.script") if script else "")


def ending(deed: Deed, words: Words) -> str:
    return words(f"ending.{deed.ending}", exit=deed.exit)


def _section(heading: str, deeds: Sequence[Deed], space: Space, words: Words) -> Text:
    if not deeds:
        return Text()
    # The last to be cut is an act that may have happened, then any other act, then the latest command.
    ranked = sorted(
        range(len(deeds)),
        key=lambda n: (deeds[n].ending is Ending.UNKNOWN, bool(deeds[n].by), n),
        reverse=True,
    )
    unknown = min(2, sum(deed.ending is Ending.UNKNOWN for deed in deeds))
    shown = sorted(ranked[: max(space.items, unknown)])
    more = len(deeds) - len(shown)
    return lines(
        bold(words(heading, count=len(deeds))),
        *(_row(deeds[n], min(space.width, _COMMAND), words) for n in shown),
        words("deeds.more", count=more) if shown and more else "",
    )


def _row(deed: Deed, width: int, words: Words) -> Text:
    by = deed.by and words("ending.by", name=one_line(deed.by, 20))
    return "• " + named(deed.what, width, words) + ending(deed, words) + by
