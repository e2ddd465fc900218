"""One request to /audio/transcriptions."""

import re
from pathlib import PurePosixPath
from typing import IO, NamedTuple

import httpx2

from config.runtime.settings import Speech
from protocol.failure import Cause
from workers.models import trouble
from workers.models.connection import client_for
from workers.models.provider import headers_of, url_of
from workers.models.reading import storable
from workers.speech.unheard import Unheard

# The endpoint goes by a file's ending, and knows Ogg under only one.
_ENDINGS = {".oga": ".ogg", ".opus": ".ogg"}
_TOO_SHORT = re.compile(r"too.short", re.I)
_ABOUT_THE_FILE = re.compile(r"corrupt|decod|file.format|invalid.(audio|media|file)|valid media", re.I)


class Answered(NamedTuple):
    text: str
    seconds: float | None  # that are billed, where the endpoint says


async def transcribe(speech: Speech, name: str, file: IO[bytes]) -> Answered:
    """Raises Unheard for a fault of the recording, and Trouble for one of the endpoint."""
    model, ending = speech.endpoint, PurePosixPath(name).suffix.lower()
    root = httpx2.URL(url_of(model))
    file.seek(0)
    try:
        async with client_for(url_of(model), model) as http:
            response = await http.post(
                root.copy_with(path=root.path.rstrip("/") + "/audio/transcriptions"),
                data={"model": model.model} | ({"language": speech.language} if speech.language else {}),
                files={"file": (f"recording{_ENDINGS.get(ending, ending)}", file)},
                headers={"user-agent": "passto"} | headers_of(model),
            )
    except (httpx2.RequestError, OSError) as error:
        raise trouble.of_connection(error, model) from None
    if response.is_success:
        return _answer_in(response)
    if response.status_code == 413:
        raise Unheard("too_large")
    if response.status_code in (400, 415, 422) and _TOO_SHORT.search(response.text):
        raise Unheard("silence")
    if response.status_code in (400, 415, 422) and _ABOUT_THE_FILE.search(response.text):
        raise Unheard("damaged")
    raise trouble.of_response(response, model)


def _answer_in(response: httpx2.Response) -> Answered:
    try:
        answer = response.json()
    except ValueError:
        answer = None
    match answer:
        case {"text": str(text), "usage": {"seconds": int(seconds) | float(seconds)}} if seconds >= 0:
            return Answered(storable(text), seconds)
        case {"text": str(text)}:
            return Answered(storable(text), None)
    raise trouble.Trouble(Cause.MODEL_REJECTED, "the reply holds no transcript: check base_url")
