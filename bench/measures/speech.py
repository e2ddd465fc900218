"""A clip made with espeak-ng goes through the real local model to a DONE.

It needs espeak-ng and `make speech`. SPEECH_MODEL names another model than `small`, or a folder.
"""

import os
import subprocess
from collections.abc import Iterator
from contextlib import suppress
from difflib import SequenceMatcher

import psutil

from bench.figures import Figure
from bench.measures import Scaled
from bench.process import MIB
from bench.rig import RELAY_POSTS, Rig
from passto.rehearsal.telegram import File

LONG = True
WORDS = "Please write a launch plan for our new mobile app."


def measure(rig: Rig, scaled: Scaled) -> Iterator[Figure]:
    clip = rig.folder / "clip.wav"
    subprocess.run(["espeak-ng", "-v", "en-us", "-s", "140", "-w", clip, WORDS], check=True)
    rig.settings["speech"] = {"provider": "local", "model": os.environ.get("SPEECH_MODEL", "small")}
    passto = rig.up()
    at_rest, seconds, memory = passto.parts().keys(), [0.0], [0.0]
    topic = rig.ask("@router_bot", file=File(clip.name, clip.read_bytes(), "audio", 4))

    def is_heard() -> bool:
        for name, part in passto.parts().items():
            if name not in at_rest:
                with suppress(psutil.NoSuchProcess):
                    seconds.append(sum(part.cpu_times()[:2]))
                    memory.append(part.memory_info().rss / MIB)
        return bool(topic.posts)

    rig.wait(is_heard, timeout=330)
    rig.finish(topic, posts=1 + RELAY_POSTS)
    heard = next(post.text for post in topic.posts if "Heard:" in post.text).partition("\n")[2]
    likeness = SequenceMatcher(a=WORDS.lower(), b=heard.lower()).ratio()
    yield Figure("Likeness of what was heard to what was said", 100 * likeness, "%", at_least=90)
    yield Figure("  DONEs that followed", sum("] DONE" in post.text for post in topic.posts), "", at_least=2)
    yield Figure("  CPU time of the model's process", max(seconds), "s")
    yield Figure("  its memory, at most", max(memory), "MiB")
    yield Figure("  processes left over", len(passto.parts().keys() - at_rest), "", at_most=0)
