"""How long an answer may be. A model's reasoning counts against it too."""

import re
from functools import cache
from typing import NamedTuple

from config.runtime.settings import Model
from config.shipped import shipped


class Headroom(NamedTuple):
    first: int
    most: int  # for a turn that was cut off


USUAL = Headroom(first=8192, most=32_768)


def headroom_of(model: Model) -> Headroom:
    return Headroom(model.max_tokens, model.max_tokens) if model.max_tokens else _known(model.model.lower())


@cache
def _known(model_id: str) -> Headroom:
    table = shipped("providers/headroom.yaml")
    return next((Headroom(**room) for pattern, room in table.items() if re.search(pattern, model_id)), USUAL)
