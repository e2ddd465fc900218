"""The local model's process. A recording comes in, and JSON goes out."""

import fcntl
import json
import math
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from workers.speech.unheard import Unheard

_RATE = 16_000  # samples a second, as Whisper takes them
_FORMATS = "ogg,mp3,mov,wav,flac,aac,matroska,aiff,amr,asf,caf"  # and no playlist, which names other files


def main(job: dict[str, Any]) -> None:
    signal.alarm(math.ceil(job["timeout"]) + 5)  # for where the worker was killed
    os.nice(10)
    os.umask(0o077)  # it may be the first to make data_dir
    Path(job["folder"]).mkdir(parents=True, exist_ok=True)
    os.environ.setdefault("HF_XET_CACHE", str(Path(job["folder"], "xet")))  # a service may have no home
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    with Path(job["folder"], "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # one model in memory, however many agents are spoken to
        try:
            json.dump({"text": _words(job)}, sys.stdout)
        except Unheard as unheard:
            json.dump({"lack": unheard.lack, "detail": unheard.detail}, sys.stdout)


def _words(job: dict[str, Any]) -> str:
    import numpy as np
    from faster_whisper import WhisperModel
    from faster_whisper.vad import get_speech_timestamps

    sound = np.frombuffer(_samples(job["longest"]), np.float32)
    # Whisper makes words up for silence.
    spans = get_speech_timestamps(sound) if len(sound) else []
    if not (spans or job["probing"]):
        return ""
    model = WhisperModel(_found(job["model"], job["folder"]), device="cpu", compute_type="int8")
    if not spans:
        return ""
    speech = np.concatenate([sound[span["start"] : span["end"]] for span in spans])
    language = job["language"] or (model.detect_language(speech)[0] if model.model.is_multilingual else "en")
    segments, _ = model.transcribe(speech, language=language, initial_prompt=job["prompts"].get(language))
    return "".join(segment.text for segment in segments)


def _samples(longest: float) -> bytearray:
    """Decoded here, as the length that a sender's app states need not be true."""
    import av

    samples, resampler = bytearray(), av.AudioResampler("flt", "mono", _RATE)
    try:
        with av.open(
            sys.stdin.buffer, options={"format_whitelist": _FORMATS}, metadata_errors="ignore"
        ) as file:
            for frame in file.decode(audio=0) if file.streams.audio else ():
                for resampled in resampler.resample(frame):
                    samples += resampled.to_ndarray().tobytes()
                if len(samples) > 4 * _RATE * (longest + 1):
                    raise Unheard("too_long")
    except (av.FFmpegError, OSError, ValueError) as error:
        raise Unheard("damaged", type(error).__name__) from None
    return samples


def _found(model: str, folder: str) -> str:
    """A model that is here is not asked for again, so it works with no network."""
    from faster_whisper import download_model

    if Path(model).is_absolute():
        if not Path(model, "model.bin").is_file():
            raise Unheard("no_model", f"{model} holds no model.bin")
        return model
    with suppress(FileNotFoundError):
        kept = str(download_model(model, cache_dir=folder, local_files_only=True))
        if Path(kept, "model.bin").is_file():
            return kept
    try:
        return str(download_model(model, cache_dir=folder))
    except Exception as error:  # the hub's client has many kinds, whose texts run over several lines
        raise Unheard("no_model", f"{model} could not be downloaded: {type(error).__name__}") from None


if __name__ == "__main__":
    main(json.loads(sys.argv[1]))
