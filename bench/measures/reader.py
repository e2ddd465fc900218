"""The update reader's time grows with its input, and no faster. It runs in this process."""

import json
import timeit
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import reduce

from bench.figures import Figure
from bench.measures import Scaled
from bench.rig import GROUPS, MEMBER, Rig
from router.intake.updates import Reader

Json = dict[str, object]

_READER = Reader("router", "router_bot", ours=(), scrub=str, admits=lambda *_: True)
_SMALL, _LARGE = 50, 500  # Telegram allows 500 blocks


def _styles(count: int) -> Json:
    nested = reduce(lambda text, _: {"type": "bold", "text": text}, range(16), Json(type="code", text="word"))
    return {"rich_message": {"blocks": [{"type": "paragraph", "text": nested}] * count}}


def _depth(count: int) -> Json:
    quote = reduce(
        lambda inner, _: {"type": "blockquote", "blocks": [inner]}, range(count // 2), Json(text="a\nb")
    )
    return {"rich_message": {"blocks": [quote]}}


def _entities(count: int) -> Json:
    spans = [{"type": "code", "offset": 8 * n, "length": 8 * (count - n)} for n in range(count)]
    return {"text": "one two " * count, "entities": spans}


def _poll(count: int) -> Json:
    return {"poll": {"question": "Which?", "options": [{"text": "this", "voter_count": 1}] * count}}


_SHAPES: tuple[Callable[[int], Json], ...] = (_styles, _depth, _entities, _poll)


def measure(rig: Rig, scaled: Scaled) -> Iterator[Figure]:
    growth = max(_per_byte(shape(_LARGE)) / _per_byte(shape(_SMALL)) for shape in _SHAPES)
    yield Figure("Reading a message ten times as large, a byte, at worst", growth, "×", at_most=1.5)
    yield Figure("  500 blocks of 16 nested styles", 1000 * _seconds(_READER, _styles(_LARGE)), "ms")
    closed = replace(_READER, admits=lambda *_: False)
    yield Figure(
        "  the same from a group that is not admitted", 1000 * _seconds(closed, _styles(_LARGE)), "ms"
    )


def _per_byte(content: Json) -> float:
    return _seconds(_READER, content) / len(json.dumps(content))


def _seconds(reader: Reader, content: Json) -> float:
    update = {"message": {"chat": {"id": GROUPS[0]}, "from": {"id": MEMBER}} | content}
    return min(timeit.repeat(lambda: reader.read(update), number=1, repeat=15))
