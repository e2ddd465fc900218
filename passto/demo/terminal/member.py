"""The user as the group's member, in a terminal. A line that starts with # is for the demo itself."""

import asyncio
import re
from contextlib import suppress
from dataclasses import dataclass

from prompt_toolkit import PromptSession
from prompt_toolkit.patch_stdout import patch_stdout

from passto.demo.attachments import Unsendable, file_at
from passto.demo.script import Scene, scenes_in, words_in
from passto.demo.stage import Stage
from passto.demo.stage_config import GROUP
from passto.demo.terminal.transcript import Transcript
from passto.rehearsal.telegram import File, Message
from protocol.team import Language
from protocol.wording import Words

_NUMBERED = re.compile(
    r"[#＃](?P<number>\d{1,9})(?:[:：](?P<button>\d{1,9})$|[\s:：]*(?P<reply>.*))", re.DOTALL
)
_ATTACH = re.compile(r"[#＃]attach\s+(?P<path>.+)", re.IGNORECASE)


@dataclass
class Terminal:
    stage: Stage
    transcript: Transcript
    language: Language
    held: File | None = None  # for the next message

    @property
    def words(self) -> Words:
        return words_in(self.language)

    def begin(self, scene: Scene) -> Message:
        if not self.stage.real_models:
            self._note("scene", shows=scene.shows)
        return self.stage.begin(scene)

    async def see_through(self, message: Message) -> None:
        if await self._is_answered(message):
            await self.stage.rest()
            posts = [post for post in self.stage.telegram.posts(GROUP) if post.at > message.at]
            if len(posts) == 1 and not message.reactions:
                self._note("only_notice")

    async def converse(self) -> None:
        """Until the user leaves."""
        self._note("hint", router=self.stage.router.username, scenes=" #".join(scenes_in(self.language)))
        session = PromptSession[str]("› ", erase_when_done=True)
        waits = []  # the loop itself holds a task only weakly
        with patch_stdout(raw=True), suppress(EOFError, KeyboardInterrupt):
            while True:
                line = await session.prompt_async(handle_sigint=False, set_exception_handler=False)
                if message := self.obey(line.strip()):
                    waits.append(asyncio.create_task(self._is_answered(message)))

    def obey(self, line: str) -> Message | None:
        """Returns the message that the line sends, if any."""
        scenes = scenes_in(self.language)
        if numbered := _NUMBERED.match(line):
            return self._turn_to(int(numbered["number"]), numbered["button"], numbered["reply"])
        if attach := _ATTACH.fullmatch(line):
            self._hold(attach["path"])
        elif line in ("#", "＃"):
            for scene in scenes.values():
                self.transcript.note(f"#{scene.name:<10} {scene.title} · {scene.teaser}")
        elif line.startswith(("#", "＃")) and line[1:].lower() in scenes:
            return self.begin(scenes[line[1:].lower()])
        elif line:
            return self._say(line)
        return None

    def _turn_to(self, number: int, button: str | None, reply: str | None) -> Message | None:
        if not (message := self.transcript.find(number)):
            self._note("no_message", number=number)
        elif reply:
            return self._say(reply, message)
        elif not button:
            self.transcript.show(message, unfolded=True)
        elif 0 < (place := int(button)) <= len(message.last_buttons):
            self._note("pressed", label=message.last_buttons[place - 1].label)
            self.stage.telegram.press(message, place - 1)
        else:
            self._note("no_button", number=number, button=place)
        return None

    def _hold(self, path: str) -> None:
        try:
            self.held = file_at(path, self.words)
        except Unsendable as refusal:
            self.transcript.note(str(refusal))
        else:
            self._note("held", name=self.held.name)

    def _say(self, text: str, reply_to: Message | None = None) -> Message:
        file, self.held = self.held, None
        return self.stage.say(text, reply_to, file)

    async def _is_answered(self, message: Message) -> bool:
        """Says so where it is not: silence would look like a fault."""
        if not (answered := await self.stage.answers(message)):
            self.transcript.catch_up()
            self.transcript.note(self.stage.advice(self.words))
        return answered

    def _note(self, key: str, **values: object) -> None:
        self.transcript.catch_up()
        self.transcript.note(self.words(key, **values))
