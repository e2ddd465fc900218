"""How long an answer may be. A model's reasoning counts against it too."""

import re
from functools import cache
from typing import NamedTuple

from config.runtime.settings import Model
from config.shipped import shipped


class Room(NamedTuple):
    first: int
    most: int  # for a turn that was cut off


USUAL = Room(first=8192, most=32_768)


def room_of(model: Model) -> Room:
    return Room(model.max_tokens, model.max_tokens) if model.max_tokens else _known(model.model.lower())


@cache
def _known(model_id: str) -> Room:
    table = shipped("providers/room.yaml")
    return next((Room(**room) for pattern, room in table.items() if re.search(pattern, model_id)), USUAL)
