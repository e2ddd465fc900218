"""`passto demo`: a stage, and its group in the terminal or as a page."""

import asyncio
import io
import os
import sys

from click import BadParameter
from rich.console import Console
from rich.text import Text

from config.runtime.wording import language_for
from passto import logs
from passto.demo.attachments import Unsendable, file_at
from passto.demo.script import Scene, language_in, scenes_in, spoken, words_in
from passto.demo.stage import DaemonFailed, staged
from passto.demo.stage_config import GROUP, MAIL
from passto.demo.terminal.bubbles import printable
from passto.demo.terminal.member import Terminal
from passto.demo.terminal.transcript import WIDEST, Transcript
from passto.demo.troupe import Troupe
from passto.rehearsal.telegram import File
from passto.signals import on_stop_signal
from protocol.team import ENGLISH, Language

_PAUSE = 1.2  # seconds that a scripted answer takes, where somebody watches
_LOOK = 0.5  # seconds between looks at the team's files


def run(troupe: Troupe, *, say: str | None, attach: str | None, scene: str | None, web: bool) -> int:
    language = language_in(say) if say else _locale_language()
    words, chosen, file = words_in(language), _scene(scene, language), _file(attach, language)
    watched = web or (sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty())
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    console = Console(markup=False, emoji=False, highlight=False)

    def tell(text: str, style: str = "") -> None:
        console.print(Text(printable(text), style), width=min(console.width, WIDEST))

    async def watch_files() -> None:
        """Tells each mistake once, and its end. It must last for two looks, or a file may be half saved."""
        told = seen = ""
        while True:
            await asyncio.sleep(_LOOK)
            before, seen = seen, stage.files.mistake()
            if before == seen != told:
                told = seen
                tell(words("rejected", mistake=told) if told else words("mended"), "red" if told else "")

    async def in_terminal() -> None:
        terminal = Terminal(stage, transcript, language)
        transcript.note(words("starting"))
        await stage.started()
        await terminal.see_through(terminal.begin(chosen) if say is None else stage.say(say, file=file))
        if watched:
            await terminal.converse()

    async def on_page() -> None:
        from passto.demo.page.server import chat_page

        with chat_page(stage) as link:
            if say is not None:
                stage.say(say, file=file)
            elif scene:
                stage.begin(chosen)
            tell(words("open"))
            console.print(link, style="bold", soft_wrap=True)
            await stage.started()
            await asyncio.Event().wait()

    async def supervised() -> None:
        """Until the part is over, a signal comes or the daemon ends."""
        playing = asyncio.create_task(on_page() if web else in_terminal())
        watching = asyncio.create_task(watch_files())

        def is_over() -> bool:
            if not web:
                transcript.catch_up()
            return playing.done() or bool(signals)

        await stage.until(is_over)
        watching.cancel()
        if playing.done():
            playing.result()

    # A signal is only noted, so that it cannot interrupt the clearing up.
    signals: list[int] = []
    on_stop_signal(signals.append)
    plays_only_the_scene = not (watched or say or troupe.models)
    mail = chosen.calls(MAIL) if plays_only_the_scene else True
    with staged(troupe, pause=_PAUSE if watched else 0, console=web, mail=mail) as stage:
        stage.name_in(language)
        tell(words("title"), "bold")
        tell(words("banner"))
        real = words("real", model=", ".join(stage.real_models))
        tell(real if stage.real_models else words("scripted"), "yellow")
        transcript = Transcript(stage.telegram, GROUP, console, words, folds=watched)
        try:
            asyncio.run(supervised())
        except DaemonFailed as failure:
            if not signals:  # Ctrl-C reaches the daemon too
                print(printable(logs.scrubbed(str(failure))), file=sys.stderr)
                return 1
    return 128 + signals[0] if signals and not watched else 0


def _scene(name: str | None, language: Language) -> Scene:
    scenes = scenes_in(language)
    if (scene := scenes.get((name or next(iter(scenes))).lower().lstrip("/#"))) is None:
        raise BadParameter(f"use one of {', '.join(scenes)}.", param_hint="--scene")
    return scene


def _file(path: str | None, language: Language) -> File | None:
    try:
        return None if path is None else file_at(path, words_in(language))
    except Unsendable as refusal:
        raise BadParameter(printable(str(refusal)), param_hint="--attach") from None


def _locale_language() -> Language:
    locale = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    return language if (language := language_for(locale)) in spoken() else ENGLISH
