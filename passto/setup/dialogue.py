"""Gets each answer from its flag, else from the terminal, else from its default."""

import sys
from collections.abc import Callable
from typing import Any, TypeVar

import click
from pydantic import TypeAdapter, ValidationError
from rich.console import Console

from config.loading.mistakes import ConfigError
from config.runtime.values import either
from passto.screen import harmless

T = TypeVar("T")


class Wrong(Exception):
    """An answer that will not do. The text is the fix, and never quotes the answer."""


class Dialogue:
    def __init__(self, *, may_ask: bool) -> None:
        self.asks = may_ask and sys.stdin.isatty()
        # With no wrapping of our own, a link stays whole.
        self._console = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)

    def heading(self, title: str) -> None:
        self._console.print(f"\n{title}", style="bold cyan")

    def say(self, *lines: str, style: str | None = None) -> None:
        for line in lines:
            self._console.print(harmless(line), style=style)

    def guide(self, *lines: str) -> None:
        """Says what is only of use to someone who is about to be asked."""
        if self.asks:
            self.say(*lines)

    def done(self, line: str) -> None:
        self.say(f"✓ {line}", style="green")

    def warn(self, line: str) -> None:
        self.say(f"! {line}", style="yellow")

    def agrees(self, question: str, *, default: bool = False) -> bool:
        """With no terminal, nobody agrees."""
        return self.asks and click.confirm(harmless(question), default=default)

    def answer(
        self,
        question: str,
        read: Callable[[str], T],
        *,
        flag: str,
        given: str | None,
        default: str | None = None,
        secret: bool = False,
    ) -> T:
        """`read` raises Wrong. On a terminal the question is then asked again."""
        if given is None and not self.asks:
            if default is None:
                raise ConfigError(f"{flag} is missing. Give it, or run `passto init` on a terminal.")
            given = default
        while True:
            typed = given
            if typed is None:
                typed = click.prompt(question, default, hide_input=secret, show_default=bool(default))
            try:
                return read(typed.strip())
            except Wrong as wrong:
                if not self.asks:
                    raise ConfigError(f"{flag}: {wrong}") from None
                self.say(f"✗ {wrong}" if given is None else f"✗ {flag}: {wrong}", style="red")
                given = None


def as_value(kind: Any) -> Callable[[str], Any]:
    """Reads an answer as the config reads a value of this kind."""

    def read(text: str) -> Any:
        try:
            return TypeAdapter(kind).validate_python(text)
        except ValidationError as error:
            raise Wrong(error.errors()[0]["msg"].removeprefix("Value error, ")) from None

    return read


def optional(read: Callable[[str], T]) -> Callable[[str], T | None]:
    return lambda text: read(text) if text else None


def choice(*options: str) -> Callable[[str], str]:
    def read(text: str) -> str:
        if text.lower() not in options:
            raise Wrong(f"Use {either(options)}.")
        return text.lower()

    return read
