"""Runs faster-whisper in a process of its own for each recording, so that an idle team holds no model."""

import asyncio
import json
import os
import sys
from asyncio.subprocess import PIPE
from contextlib import suppress
from importlib.util import find_spec
from typing import IO

from config.runtime.proxy import PROXY_VARIABLES
from config.runtime.settings import Speech
from config.shipped import shipped
from workers.speech.unheard import Unheard

INSTALL = "In PassTo's folder, run: make speech, or install PassTo as '.[speech]'."


def is_installed() -> bool:
    return find_spec("faster_whisper") is not None


async def transcribe(
    speech: Speech, folder: os.PathLike[str], file: IO[bytes], *, probing: bool = False
) -> str:
    """`folder` takes the models that are downloaded. With `probing`, even silence loads the model."""
    if not is_installed():
        raise Unheard("no_model", "faster-whisper is not installed")
    job = speech.model_dump(include={"model", "language", "longest", "timeout"}) | {
        "folder": os.fspath(folder),
        "prompts": shipped("speech.yaml")["prompts"],
        "probing": probing,
    }
    file.flush()
    os.lseek(file.fileno(), 0, os.SEEK_SET)
    child = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", "workers.speech.child", json.dumps(job)),
        env=_environment(speech),
        stdin=file,
        stdout=PIPE,
        stderr=PIPE,
        start_new_session=True,  # Ctrl-C at the terminal is for the worker to act on
    )
    try:
        answer, complaint = await child.communicate()
    finally:
        with suppress(ProcessLookupError):
            child.kill()
        await child.communicate()
    if child.returncode:
        last_line = complaint.decode(errors="replace").strip().rpartition("\n")[2][:300]
        raise Unheard("no_model", last_line or f"its process ended with status {child.returncode}")
    fields = json.loads(answer)
    if "lack" in fields:
        raise Unheard(**fields)
    return str(fields["text"])


def _environment(speech: Speech) -> dict[str, str]:
    """What a download needs, and none of the team's secrets: the process decodes a stranger's file."""
    kept = {
        name: value
        for name, value in os.environ.items()
        if name.upper() in (*PROXY_VARIABLES, "HOME", "OMP_NUM_THREADS") or name.startswith("HF_")
    }
    proxy = {"https_proxy": speech.proxy.get_secret_value()} if speech.proxy else {}
    return kept | proxy | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
