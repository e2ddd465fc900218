"""A group of the Telegram stand-in, shown in a terminal as it goes on."""

from itertools import cycle

from rich.align import Align
from rich.console import Console
from rich.padding import Padding
from rich.panel import Panel
from rich.text import Text

from passto.demo.terminal.bubbles import contents, printable
from passto.rehearsal.telegram import Message, Telegram
from protocol.wording import Words

WIDEST = 100
_FRAME, _INDENT = 4, 4
_COLORS = ("blue", "magenta", "yellow", "cyan")


class Transcript:
    """With `folds`, long quotes and files are shown short, for a person who can ask for the rest."""

    def __init__(self, telegram: Telegram, chat: int, console: Console, words: Words, *, folds: bool) -> None:
        self._telegram, self._chat = telegram, chat
        self._console, self._words, self._folds = console, words, folds
        self._colors = dict(zip(telegram.bots, cycle(_COLORS)))
        self._changes_seen = self._popups_seen = 0
        self._numbers: dict[Message, int] = {}
        self._texts: dict[Message, str] = {}
        self._reactions: set[tuple[Message, str, str]] = set()

    def find(self, number: int) -> Message | None:
        return next((message for message, known in self._numbers.items() if known == number), None)

    def catch_up(self) -> None:
        for message in self._telegram.changes[self._changes_seen :]:
            self._changes_seen += 1
            if message.chat == self._chat:
                self._show_change(message)
        for text in list(self._telegram.popups.values())[self._popups_seen :]:
            self._popups_seen += 1
            if text:
                self.note(self._words("pop_up", text=text))

    def note(self, text: str) -> None:
        self._console.print(Padding.indent(Text(printable(text), "dim"), 2))

    def show(self, message: Message, *, unfolded: bool) -> None:
        number, columns = self._numbers[message], min(self._console.width, WIDEST)
        width = max(columns - _INDENT - _FRAME, 10)
        lines = contents(message, number, self._console, width, self._words, unfolded=unfolded)
        color = self._colors.get(message.bot or "", "green")
        title = Text.assemble((self._name(message.bot), f"bold {color}"), f" #{number}")
        if message.reply_to in self._numbers:
            title.append(f" ↩ #{self._numbers[message.reply_to]}", "dim")
        if len(message.versions) > 1:
            title.append(f" {self._words('edited')}", "dim")
        bubble = Panel.fit(Text("\n").join(lines), title=title, title_align="left", border_style=color)
        self._console.print(Align(bubble, "left" if message.bot else "right", pad=False), width=columns)

    def _show_change(self, message: Message) -> None:
        self._numbers.setdefault(message, len(self._numbers) + 1)
        if self._texts.get(message) != (text := message.text):
            self._texts[message] = text
            self.show(message, unfolded=not self._folds)
        for bot, emoji in list(message.reacted.items()):
            if (message, bot, emoji) not in self._reactions:
                self._reactions.add((message, bot, emoji))
                self.note(
                    self._words("reacted", emoji=emoji, name=self._name(bot), number=self._numbers[message])
                )

    def _name(self, bot: str | None) -> str:
        return bot.title() if bot else self._words("you")
