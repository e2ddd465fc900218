"""What the chat page shows and does. A message's number is the place of its first change."""

import asyncio
import mimetypes
from importlib.resources import files

from aiohttp import web

from config.runtime.wording import languages
from passto.demo.attachments import Unsendable, checked
from passto.demo.page.markup import parts_of, picture_type
from passto.demo.script import scenes_in, spoken, words_in
from passto.demo.stage import Stage
from passto.demo.stage_config import GROUP
from passto.rehearsal.telegram import Message
from passto.web.browser import download, language_of, templates_of
from passto.web.links import sign_in_link
from protocol.team import Language
from protocol.wording import Words

_STATIC = {
    **{name: files("passto.web") / "static" / name for name in ("base.css", "icon.svg")},
    **{name: files("passto.demo.page") / "static" / name for name in ("chat.css", "chat.js")},
}


class Routes:
    def __init__(self, stage: Stage) -> None:
        self._stage, self._changes = stage, stage.telegram.changes
        self._templates = templates_of("passto.demo.page")
        scenes = (scene for language in spoken() for scene in scenes_in(language).values())
        self._templates.globals.update(
            stage=stage,
            number_of=self._changes.index,
            parts_of=parts_of,
            picture_type=picture_type,
            scenes_by_message={(scene.text(stage.router.username), scene.attach): scene for scene in scenes},
        )

    async def answer(self, request: web.Request, path: str) -> web.Response:
        language = language_of(request, spoken())
        if request.method == "POST":
            self._stage.name_in(language)
        match request.method, *path.split("/"):
            case "GET", "":
                page = self._fill("page", language, scenes=scenes_in(language).values())
                return web.Response(text=page, content_type="text/html")
            case "GET", "static", name if name in _STATIC:
                return web.Response(
                    body=_STATIC[name].read_bytes(), content_type=mimetypes.guess_type(name)[0]
                )
            case "GET", "news", seen if _is_number(seen):
                return await self._news(int(seen), language)
            case "GET", "files" | "pictures" as kind, number if (found := self._find(number)) and found.file:
                if kind == "pictures" and (picture := picture_type(found.file)):
                    return web.Response(body=found.file.content, content_type=picture)
                return download(found.file.name, found.file.content)
            case "GET", "fate", number if found := self._find(number):
                is_answered = await self._stage.answers(found)
                return web.Response(text="" if is_answered else self._stage.advice(words_in(language)))
            case "GET", "console":
                return await self._console(language)
            case "POST", "say":
                return await self._say(request, words_in(language))
            case "POST", "scenes", name if name in scenes_in(language):
                self._stage.begin(scenes_in(language)[name])
                return web.Response()
            case "POST", "press", number, place if (found := self._find(number)) and _is_number(place):
                if int(place) < len(found.last_buttons):
                    return web.Response(text=await self._stage.press(found, int(place)))
        return web.Response(status=404, text="There is nothing at this address.")

    async def _news(self, seen: int, language: Language) -> web.Response:
        stage = self._stage
        is_working = not stage.is_starting and await asyncio.to_thread(lambda: stage.is_working)
        changes = self._changes[seen:]
        messages = dict.fromkeys(message for message in changes if message.chat == GROUP)
        state = "starting" if stage.is_starting else "working" if is_working else "ready"
        html = self._fill("messages", language, messages=messages)
        words, mistake = words_in(language), stage.files.mistake()
        return web.json_response(
            {
                "seen": seen + len(changes),
                "state": state,
                "status": words(state),
                "mistake": mistake and words("rejected", mistake=mistake),
                "html": html,
            }
        )

    async def _say(self, request: web.Request, words: Words) -> web.Response:
        """Answers at once, with the address that will tell whether any bot took the message up."""
        form, file = await request.post(), None
        if isinstance(upload := form.get("file"), web.FileField):
            try:
                with upload.file:
                    file = checked(str(form.get("name", upload.filename)), upload.file.read(), words)
            except Unsendable as refusal:
                return web.Response(status=400, text=str(refusal))
        text = str(form.get("text", "")).replace("\r\n", "\n").strip()
        if not (text or file):
            return web.Response(status=400)
        message = self._stage.say(text, self._find(str(form.get("reply"))), file)
        return web.Response(status=201, headers={"Location": f"fate/{self._changes.index(message)}"})

    async def _console(self, language: Language) -> web.Response:
        await self._stage.started()
        link = await asyncio.to_thread(sign_in_link, self._stage.store, self._stage.config)
        return web.Response(status=303, headers={"Location": f"{link}&lang={language}"})

    def _find(self, number: str) -> Message | None:
        found = self._changes[int(number) :][:1] if _is_number(number) else []
        return next((message for message in found if message.chat == GROUP), None)

    def _fill(self, name: str, language: Language, **values: object) -> str:
        template = self._templates.get_template(f"{name}.html")
        others = {each: languages()[each] for each in spoken() if each != language}
        return template.render(values, language=language, words=words_in(language), others=others)


def _is_number(text: str) -> bool:
    return text.isdecimal() and len(text) < 10
