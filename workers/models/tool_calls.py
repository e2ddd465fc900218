"""Tool calls in a form that every endpoint takes back."""

import json
import re
from collections.abc import Iterable

from pydantic import JsonValue

from protocol.tools import ToolCall, ToolResult
from protocol.turn import Prompt
from workers.models.reading import read_arguments, storable

NO_OUTPUT = "(no output)"


def read_calls(prompt: Prompt, written: Iterable[tuple[str, str, str]]) -> list[ToolCall]:
    """From each call's id, name and arguments. An id that is missing or taken is replaced."""
    taken = {"", *(call.id for exchange in prompt.exchanges for call in exchange.answer.calls)}
    calls = []
    for index, (given, name, arguments) in enumerate(written):
        call_id = _id_at(len(prompt.exchanges), index) if storable(given) in taken else storable(given)
        taken.add(call_id)
        calls.append(ToolCall(id=call_id, name=storable(name), arguments=read_arguments(arguments)))
    return calls


def renumbered(calls: Iterable[ToolCall], turn: int) -> list[ToolCall]:
    """For another model, whose endpoint may refuse the first one's ids."""
    return [call.but(id=_id_at(turn, index)) for index, call in enumerate(calls)]


def name_of(call: ToolCall) -> str:
    """A model may make up a name that its own endpoint refuses."""
    return re.sub(r"[^\w-]", "_", call.name, flags=re.ASCII)[:64] or "unnamed"


def text_of(result: ToolResult) -> str:
    return result.text if result.text.strip() else NO_OUTPUT


def stored(turn: object) -> JsonValue:
    value: JsonValue = json.loads(storable(json.dumps(turn, ensure_ascii=False)))
    return value


def _id_at(turn: int, index: int) -> str:
    return f"call{turn:03}{index:02}"  # Mistral takes nine letters or digits, and nothing else
