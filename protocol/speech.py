"""What comes of listening to a voice note, an audio file or a round video."""

from typing import Literal

from protocol.record import Fixed, Free
from protocol.spend import Charged


class Transcript(Charged):
    kind: Literal["transcript"] = "transcript"
    text: Free = ""
    lack: Fixed = ""  # why there is no text; has its words under `speech` in the locale files
