"""Finds the answer's JSON object in a model's text, and keeps the model's reasoning out."""

import json
import math
import re
from collections.abc import Callable, Collection
from typing import NamedTuple

from pydantic import JsonValue

from protocol.text import rejoined
from workers.models.backslashes import with_backslashes_doubled

Fields = dict[str, JsonValue]

EXCERPT = 200
MAX_DEPTH = 32
MAX_FALSE_STARTS = 256  # each may cost a pass over the text, so their number is what keeps time linear

_TAG = "(?:think|thinking|thought|reasoning)>"
_LANDMARK = re.compile(rf'(?P<object>\{{\s*+["}}])|`</?{_TAG}`|(?P<opens><{_TAG})|(?P<closes></{_TAG})', re.I)
# A model that is held to a schema may think inside a field. A space after the block marks a mere mention.
_LEADING_REASONING = re.compile(rf"\s*+<{_TAG}.*?</{_TAG}(?P<mention> ?)\s*", re.I | re.S)
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_DECODER = json.JSONDecoder(strict=False)  # lets raw newlines stand in strings


class Reading(NamedTuple):
    fields: Fields | None
    excerpt: str = ""  # how the text starts, where it has no object


class _Parts(NamedTuple):
    spoken: str  # the text outside reasoning
    objects: list[Fields]  # in that text
    last_thought: Fields | None  # the object that the text ends with, inside reasoning that was left open


def read_answer(text: str, names: Collection[str]) -> Reading:
    """The object with the most of `names`. Of equals it is the last: examples come before the answer."""
    spoken, objects, last_thought = _without_reasoning(with_backslashes_doubled(text))
    # A model may forget to close its reasoning. What it ends with is then its answer, if it looks like one.
    if not objects and last_thought and 2 * _matches(_unwrapped(last_thought, names), names) > len(names):
        objects = [last_thought]
    if not objects:
        return Reading(None, _excerpt(spoken))
    candidates = [_unwrapped(found, names) for found in reversed(objects)]
    return Reading(max(candidates, key=lambda found: _matches(found, names)))


def read_remark(text: str) -> str:
    """How the text beside tool calls starts."""
    return _excerpt(_without_reasoning(text).spoken)


def read_arguments(text: str) -> Fields | None:
    """A tool call's arguments. Their strings are data, so a reasoning tag in one stays."""
    try:
        found = _DECODER.decode(text.strip() or "{}")
        return _tidy_fields(found, MAX_DEPTH, storable) if isinstance(found, dict) else None
    except (ValueError, RecursionError):
        return None


def storable(text: str) -> str:
    """Without NUL and lone surrogates. The halves of a pair that a stream split are joined."""
    if not _UNSTORABLE.search(text):
        return text
    return rejoined(text.replace("\0", ""))


def _excerpt(spoken: str) -> str:
    return storable(spoken).strip()[:EXCERPT]


def _matches(found: Fields, names: Collection[str]) -> int:
    return sum(name in found for name in names)


def _without_reasoning(text: str) -> _Parts:
    """A tag inside an object or backticks is only text."""
    spoken: list[str] = []
    objects: list[Fields] = []
    speaking_since: int | None = 0
    last_thought: Fields | None = None
    position = false_starts = 0
    last_word = len(text.rstrip().rstrip("`").rstrip())
    while mark := _LANDMARK.search(text, position):
        position = mark.end()
        if mark["opens"] and speaking_since is not None:
            spoken.append(text[speaking_since : mark.start()])
            speaking_since = None
        elif mark["closes"]:
            if speaking_since is not None:  # the chat template opened it, so all so far was reasoning
                spoken, objects = [], []
            speaking_since = position
        elif mark["object"] and false_starts < MAX_FALSE_STARTS:
            try:
                found, end = _DECODER.raw_decode(text, mark.start())
                if speaking_since is not None:
                    objects.append(_tidy_fields(found, MAX_DEPTH, _after_reasoning))
                elif end >= last_word:
                    last_thought = _tidy_fields(found, MAX_DEPTH, _after_reasoning)
                position = end
            except (ValueError, RecursionError):
                false_starts += 1
    if speaking_since is not None:
        spoken.append(text[speaking_since:])
    return _Parts("".join(spoken), objects, last_thought)


def _unwrapped(found: Fields, names: Collection[str]) -> Fields:
    """Some models put the answer under one key of their own, such as the schema's title."""
    match list(found.items()):
        case [(key, dict(inner))] if key not in names:
            return inner
    return found


def _after_reasoning(text: str) -> str:
    block = _LEADING_REASONING.match(text)
    return storable(text[block.end() :] if block and not block["mention"] else text)


def _tidy_fields(fields: Fields, depth: int, clean: Callable[[str], str]) -> Fields:
    return {storable(key): _tidy(value, depth - 1, clean) for key, value in fields.items()}


def _tidy(value: JsonValue, depth: int, clean: Callable[[str], str]) -> JsonValue:
    if depth < 0:
        raise ValueError("nested too deeply")
    match value:
        case str():
            return clean(value)
        case float() if not math.isfinite(value):
            return None
        case list():
            return [_tidy(item, depth - 1, clean) for item in value]
        case dict():
            return _tidy_fields(value, depth, clean)
    return value
