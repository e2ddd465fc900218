"""Has a second of silence transcribed. A team works without speech, so its faults are warnings."""

import wave

from config.runtime.settings import Config, Speech
from passto.doctor.findings import Check, Finding, Level, within
from passto.doctor.models import fix_for
from protocol.failure import Cause, Failure
from workers.models.trouble import Trouble
from workers.speech import hosted, local
from workers.speech.unheard import Unheard
from workers.spooling import spooled

_RATE = 16_000
_ENDPOINT = "Check model and base_url under speech."
_LOCAL = "Check the network, or set speech.model to a name such as small, or to a converted model's folder."


async def check_speech(config: Config) -> list[Finding]:
    if (speech := config.speech) is None:
        return []
    late = Finding(
        Level.WARN, "speech", "The model gave no answer", "Check the network, or raise speech.timeout."
    )
    return await within(speech.timeout if speech.is_local else 30, _listen(config, speech), late)


async def _listen(config: Config, speech: Speech) -> Check:
    try:
        with spooled() as file:
            with wave.open(file, "wb") as sound:
                sound.setparams((1, 2, _RATE, _RATE, "NONE", ""))
                sound.writeframes(bytes(2 * _RATE))
            if speech.is_local:
                await local.transcribe(speech, config.speech_dir, file, probing=True)
            else:
                await hosted.transcribe(speech, "silence.wav", file)
    except Trouble as trouble:
        failure = Failure(cause=trouble.cause, detail=trouble.detail)
        fix = _ENDPOINT if trouble.cause is Cause.MODEL_REJECTED else fix_for(failure, "speech")
        yield Finding(Level.WARN, "speech", f"The call to {speech.model} failed ({trouble.detail}).", fix)
    except Unheard as unheard:
        fix = _ENDPOINT if not speech.is_local else _LOCAL if local.is_installed() else local.INSTALL
        yield Finding(Level.WARN, "speech", f"The model did not run ({unheard.detail or unheard.lack}).", fix)
    else:
        where = "on this machine" if speech.is_local else f"for ${speech.price:g} a minute"
        yield Finding(Level.OK, "speech", f"{speech.model} listens, {where}.")
