"""The local model's process, as far as it goes with no model. It needs the extra: `make speech`."""

import asyncio
import io
import wave

import pytest

from config.runtime.settings import Speech
from workers.speech import local
from workers.speech.unheard import Unheard
from workers.spooling import spooled

needs_the_extra = pytest.mark.skipif(not local.is_installed(), reason="faster-whisper is not installed")


def silence(seconds):
    with wave.open(file := io.BytesIO(), "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(16_000 * seconds))
    return file.getvalue()


def listen(folder, content, **how):
    speech = Speech(provider="local", model=str(folder / "absent"), longest=5)
    with spooled([content]) as file:
        try:
            return asyncio.run(local.transcribe(speech, folder, file, **how))
        except Unheard as unheard:
            return unheard.lack


@needs_the_extra
def test_only_speech_or_a_probe_reaches_the_model(tmp_path):
    (tmp_path / "other.wav").write_bytes(silence(1))
    playlist = f"ffconcat version 1.0\nfile {tmp_path}/other.wav\n".encode()
    heard = [listen(tmp_path, content) for content in (silence(2), silence(9), b"\x01" * 999, playlist)]
    assert heard == ["", "too_long", "damaged", "damaged"]
    assert listen(tmp_path, silence(1), probing=True) == "no_model"


def test_the_process_gets_no_secret_and_its_crash_is_named(tmp_path, monkeypatch):
    (tmp_path / "faster_whisper.py").write_text("")
    (tmp_path / "numpy.py").write_text("import os; raise ImportError(os.getenv('ROUTER_TOKEN', 'no token'))")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("ROUTER_TOKEN", "the token")
    with spooled([silence(1)]) as file, pytest.raises(Unheard) as unheard:
        asyncio.run(local.transcribe(Speech(provider="local", model="small"), tmp_path, file))
    assert (unheard.value.lack, unheard.value.detail) == ("no_model", "ImportError: no token")
