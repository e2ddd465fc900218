"""A stand-in for OpenAI's /audio/transcriptions. Its recordings hold their words as text."""

import asyncio
import threading
from dataclasses import dataclass
from pathlib import PurePosixPath

from aiohttp import web

from passto.rehearsal.loopback import Loopback
from passto.rehearsal.models_api.replies import Error, error_body

_ENDINGS = (".flac", ".mp3", ".mp4", ".mpeg", ".mpga", ".m4a", ".ogg", ".wav", ".webm")
_START = b"OggS"


def recording_of(words: str, seconds: int) -> bytes:
    return b"%b%d %b" % (_START, seconds, words.encode())


@dataclass(frozen=True)
class Upload:
    fields: dict[str, str]
    name: str
    authorization: str


class SpeechApi(Loopback):
    """`url` is the `base_url`. A real WAV file counts as a second of silence."""

    def __init__(self) -> None:
        self.uploads: list[Upload] = []
        self.errors: list[Error] = []  # the next answers
        self.paused = threading.Event()  # while it is set, no answer goes out
        super().__init__(self._handle)

    async def _handle(self, request: web.Request) -> web.Response:
        if not request.path.endswith("/audio/transcriptions"):
            return _refuse(Error(404, "no such path"))
        form = await request.post()
        if not isinstance(file := form.get("file"), web.FileField) or "model" not in form:
            return _refuse(Error(400, "A model and a file are required."))
        with file.file:
            content = file.file.read()
        fields = {name: value for name, value in form.items() if isinstance(value, str)}
        self.uploads.append(Upload(fields, file.filename, request.headers.get("authorization", "")))
        while self.paused.is_set():  # noqa: ASYNC110  (it is cleared from another thread)
            await asyncio.sleep(0.01)
        if self.errors:
            return _refuse(self.errors.pop(0))
        if (ending := PurePosixPath(file.filename).suffix) not in _ENDINGS:
            return _refuse(Error(400, f"Unsupported file format {ending[1:]}"))
        if content.startswith(b"RIFF"):
            content = recording_of("", 1)
        if not content.startswith(_START):
            return _refuse(Error(400, "Audio file might be corrupted or unsupported"))
        seconds, _, words = content.removeprefix(_START).decode().partition(" ")
        return web.json_response({"text": words, "usage": {"type": "duration", "seconds": int(seconds)}})


def _refuse(error: Error) -> web.Response:
    return web.json_response(error_body(error.message), status=error.status, headers=error.headers)
