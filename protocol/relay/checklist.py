"""Checks on a card. What code saw is kept apart from what the builder claims."""

from protocol.card import Space
from protocol.foreign import one_line
from protocol.relay import deeds
from protocol.relay.checks import Finding, Findings, Standing
from protocol.text import Text, bold, lines
from protocol.tools import Deed
from protocol.wording import UNCUT, Words

_GOOD = (Standing.PASSED, Standing.MET)
_EXPLAINED = (Standing.UNSAID, Standing.STALE)


def announced(checks: Findings, space: Space, words: Words) -> Text:
    def row(each: Finding) -> Text:
        command = each.check.command
        return _what(each, space) + (" · " + _code(command, space) if command else "")

    if not checks:
        return Text()
    rows = map(row, checks) if space.items else ()
    return lines(bold(words("checks.set", count=len(checks))), *rows)


def tried(findings: Findings, agent: str, space: Space, words: Words) -> Text:
    """Where room is short, what went well is only counted."""

    def section(key: str, among: list[Finding]) -> Text:
        good = [each for each in among if each.standing in _GOOD]
        shown = among if space.items > 2 else [each for each in among if each not in good][: space.items]
        heading = bold(words(key, agent=agent, good=len(good), count=len(among)))
        return lines(heading, *(_row(each, agent, space, words) for each in shown)) if among else Text()

    not_run = [str(each.number) for each in findings if each.check.command and not each.run]
    unknown = [each for each in findings if each.standing is Standing.NOT_RUN]
    return lines(
        section("checks.run", [each for each in findings if each.run]),
        section("checks.claimed", [each for each in findings if not each.run and each not in unknown]),
        words("checks.not_run", agent=agent, numbers=", ".join(not_run)) if not_run else "",
        *(_row(each, agent, space, words) for each in unknown[: space.items]),
    )


def _row(each: Finding, agent: str, space: Space, words: Words) -> Text:
    row = words(f"checks.mark.{each.standing}") + " " + _what(each, space)
    if each.before:
        row += _code(each.check.command or "", space) + _since_before(each, words)
    if each.run and each.run.ran and each.run.failed:
        row += " ·" + deeds.ending(Deed.of_command(each.run.ran), words)
        for last in each.run.text.splitlines()[-2:-1]:  # the line after it is the ending, for a model
            row += " · " + _code(last, space)
    if each.word and each.standing is Standing.DISPUTED:
        return row + words("checks.disputed", agent=agent, why=one_line(each.word.where, space.width))
    if each.word and each.word.where and not each.run:
        return row + " · " + one_line(each.word.where, space.width)
    return row + (words(f"checks.{each.standing}") if each.standing in _EXPLAINED else "")


def _since_before(each: Finding, words: Words) -> str:
    if not (each.run and each.before) or each.before.failed is None:
        return ""
    if each.standing is Standing.OLD:
        return words("checks.before.same")
    return words(f"checks.before.{'failed' if each.before.failed else 'passed'}")


def _what(each: Finding, space: Space) -> Text:
    return Text(f"{each.number}. {one_line(each.check.what, space.width)}")


def _code(text: str, space: Space) -> Text:
    return Text(one_line(text, 200 if space.width == UNCUT else space.width // 2)).marked("code")
