"""Fetches a recording from Telegram, and has it put into words."""

import re
from typing import IO

import structlog

from config.runtime.settings import Config, Speech
from protocol.attachments import Attachment
from protocol.failure import Cause, Failure
from protocol.pieces import size_of
from protocol.speech import Transcript
from protocol.spend import Spend
from protocol.units import MINUTE
from store.errors import StorageFull
from workers import documents
from workers.models.trouble import Trouble
from workers.outcome import PutBack
from workers.purse import Purse
from workers.receiver import download
from workers.sender import Sender
from workers.speech import hosted, local
from workers.speech.unheard import Unheard
from workers.spooling import spooled

log = structlog.get_logger()

_TRIES = 3
_THINNEST = 2000  # bytes a second, by which a recording of no stated length is priced


async def transcribe(
    config: Config, sender: Sender, recording: Attachment, tries: int, purse: Purse
) -> Transcript | Failure | PutBack:
    if (speech := config.speech) is None:
        return Transcript(lack="off")
    try:
        with spooled() as file:
            await download(sender, recording, file)
            if not size_of(file):
                raise Unheard("damaged")
            if speech.is_local:
                text = await local.transcribe(speech, config.speech_dir, file)
            else:
                text = await _paid_for(speech, recording, file, purse)
    except Trouble as trouble:
        log.warning("speech.failed", cause=trouble.cause.value, detail=trouble.detail)
        if trouble.cause is Cause.MODEL_UNAVAILABLE and tries < _TRIES:
            return PutBack(min(trouble.retry_after or tries, 30))
        return Failure(cause=trouble.cause, detail=trouble.detail)
    except Unheard as unheard:
        log.warning("speech.unheard", lack=unheard.lack, detail=unheard.detail)
        return Transcript(lack=unheard.lack)
    except documents.Unreadable as refusal:
        log.warning("speech.unheard", lack=refusal.reason, detail=refusal.detail)
        return Transcript(lack="too_large" if refusal.reason == "too_large" else "not_fetched")
    except StorageFull:
        return Transcript(lack="not_fetched")
    return Transcript(text=text.strip()) if re.search(r"\w", text) else Transcript(lack="silence")


async def _paid_for(speech: Speech, recording: Attachment, file: IO[bytes], purse: Purse) -> str:
    expected = recording.seconds or min(size_of(file) / _THINNEST, speech.longest)
    async with purse.paying(speech.price * expected / MINUTE):
        text, billed = await hosted.transcribe(speech, recording.name, file)
    if billed is not None:
        purse.add(Spend(dollars=speech.price * (billed - expected) / MINUTE))
        if billed > speech.longest + 1:
            raise Unheard("too_long")
    return text
