"""Patterns that a model or a repository wrote. RE2 runs them, so none takes more than linear time."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Protocol, cast

import re2
from pathspec import GitIgnoreSpec

from workers.tools.context import ToolError


class Expression(Protocol):
    def search(self, content: bytes, /) -> object: ...

    def finditer(self, text: str, /) -> Iterator[re.Match[str]]: ...


def expression(text: str, *, regex: bool) -> Expression:
    """Plain text is found in any letter case. In a regex, ^ and $ are the ends of a line."""
    options = re2.Options()
    options.log_errors, options.literal, options.case_sensitive = False, not regex, regex
    try:
        return cast(Expression, re2.compile(f"(?m){text}" if regex else text, options))
    except re2.error as error:
        raise ToolError(
            f"That is no regex: {error.args[0].decode(errors='replace')[:200]}. "
            "Use RE2's syntax, which has no look-around and no back-references."
        ) from None


def glob(pattern: str) -> Callable[[str], bool]:
    """As a line of .gitignore: one with no slash counts in every folder."""
    if not (spec := ignore_rules([pattern.removeprefix("./")])):
        raise ToolError(f"{pattern[:200]} is no pattern. Write one such as *.py or src/**/test_*.py.")
    return spec.match_file


def ignore_rules(lines: Iterable[str]) -> GitIgnoreSpec:
    """Like git, it passes over a line that is no pattern."""
    valid = []
    for line in lines:
        with suppress(ValueError, re.error, re2.error):
            GitIgnoreSpec.from_lines([line], backend="re2")
            valid.append(line)
    return GitIgnoreSpec.from_lines(valid, backend="re2")
