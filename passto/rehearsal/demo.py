"""`passto demo`: a stage, a transcript of its group, and the user as its member."""

import asyncio
import io
import os
import re
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass

from prompt_toolkit import PromptSession
from prompt_toolkit.patch_stdout import patch_stdout
from rich.console import Console
from rich.text import Text

from passto import logs
from passto.rehearsal import casting
from passto.rehearsal.bubbles import printable
from passto.rehearsal.script import script_in
from passto.rehearsal.stage import GROUP, DaemonFailed, Stage, staged
from passto.rehearsal.telegram import Message
from passto.rehearsal.transcript import WIDEST, Transcript
from passto.signals import on_stop_signal
from protocol.grammar import language_of
from protocol.team import Language
from protocol.wording import Words
from store.server import find_server

_TICK = 0.05
_PAUSE = 1.2  # seconds that a scripted answer takes, where somebody watches
_PATIENCE = 120  # seconds for the daemon to start, or to answer a ping
_STRAGGLE = 1.5  # a reaction may trail a later message's answer, as posts go out side by side
_NUMBERED = re.compile(
    r"[#＃](?P<number>\d{1,9})(?:[:：](?P<button>\d{1,9})$|[\s:：]*(?P<reply>.*))", re.DOTALL
)


class Stopped(Exception):
    """By a signal, whose number is the argument."""


def run(say: str | None, model: str | None) -> int:
    interactive = sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()
    words = Words(script_in(_language(say)).words)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    console = Console(markup=False, emoji=False, highlight=False)
    model_id, cast = casting.real(model) if model is not None else (None, None)

    _tell(console, words("title"), "bold")
    _tell(console, words("banner"))
    _tell(console, words("real", model=model_id) if cast else words("scripted"), "yellow")
    find_server()  # here, so that a first install is seen and not buried in the daemon's log

    # A signal is only noted, so that it cannot interrupt the clearing up.
    signals: list[int] = []
    on_stop_signal(signals.append)
    with ExitStack() as stack:
        cast = cast or stack.enter_context(casting.scripted(_PAUSE if interactive else 0))
        stage = stack.enter_context(staged(cast))
        transcript = Transcript(stage.telegram, GROUP, console, words, folds=interactive)
        demo = Demo(stage, transcript, words, signals)
        try:
            asyncio.run(demo.play(words("sample") if say is None else say))
            if interactive:
                _tell(console, words("hint") + ("" if model_id else "\n" + words("hint_scripted")))
                asyncio.run(demo.converse())
        except Stopped as stop:
            return 0 if interactive else 128 + int(stop.args[0])
        except DaemonFailed as failure:
            print(printable(logs.scrubbed(str(failure))), file=sys.stderr)
            return 1
    return 0


@dataclass
class Demo:
    stage: Stage
    transcript: Transcript
    words: Words
    signals: list[int]

    async def play(self, text: str) -> None:
        self.transcript.note(self.words("starting"))
        await self._ping()
        message = self.stage.say(text)
        if await self._is_answered(message):
            await self._until(lambda: self.stage.is_done_with(message))
            if len(self.stage.telegram.posts(GROUP)) == 1 and not message.reactions:
                self.transcript.note(self.words("only_notice"))

    async def converse(self) -> None:
        """Until the user leaves. The first of the tasks to fail ends the others."""
        try:
            with patch_stdout(raw=True):
                async with asyncio.TaskGroup() as tasks:
                    tasks.create_task(self._until(lambda: False))
                    await self._read_lines(tasks)
        except ExceptionGroup as ended:
            raise ended.exceptions[0] from None

    async def _read_lines(self, tasks: asyncio.TaskGroup) -> None:
        session = PromptSession[str]("› ", erase_when_done=True)
        with suppress(EOFError, KeyboardInterrupt):
            while True:
                line = await session.prompt_async(handle_sigint=False, set_exception_handler=False)
                if message := self._obey(line.strip()):
                    tasks.create_task(self._is_answered(message))
        raise Stopped(0)

    def _obey(self, line: str) -> Message | None:
        """Returns the message that the line sends, if any."""
        if not (numbered := _NUMBERED.match(line)):
            return self.stage.say(line) if line else None
        number = int(numbered["number"])
        if not (message := self.transcript.find(number)):
            self.transcript.note(self.words("no_message", number=number))
        elif numbered["reply"]:
            return self.stage.say(numbered["reply"], reply_to=message)
        elif not numbered["button"]:
            self.transcript.show(message, unfolded=True)
        elif 0 < (place := int(numbered["button"])) <= len(message.last_buttons):
            self.transcript.note(self.words("pressed", label=message.last_buttons[place - 1].label))
            self.stage.telegram.press(message, place - 1)
        else:
            self.transcript.note(self.words("no_button", number=number, button=place))
        return None

    async def _is_answered(self, message: Message) -> bool:
        """Says so where it is not: silence would look like a fault."""
        await self._ping()
        if await self._until(lambda: self.stage.has_answered(message), _STRAGGLE):
            return True
        self.transcript.note(self.words("nothing"))
        return False

    async def _ping(self) -> None:
        if not await self._until(self.stage.ping(), _PATIENCE):
            raise self.stage.failure(f"PassTo did not answer within {_PATIENCE} s.")

    async def _until(self, condition: Callable[[], bool], within: float = float("inf")) -> bool:
        """Keeps the transcript up to date meanwhile."""
        end = time.monotonic() + within
        while True:
            if self.signals:
                raise Stopped(self.signals[0])
            holds = condition()
            self.transcript.catch_up()
            self.stage.check()
            if holds or time.monotonic() > end:
                return holds
            await asyncio.sleep(_TICK)


def _tell(console: Console, text: str, style: str = "") -> None:
    console.print(Text(printable(text), style), width=min(console.width, WIDEST))


def _language(say: str | None) -> Language:
    if say:
        return language_of(say)
    locale = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    return Language.ZH if locale.lower().startswith("zh") else Language.EN
