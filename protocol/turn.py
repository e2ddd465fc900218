"""One model call: what goes in, and what comes back."""

from typing import Literal

from pydantic import JsonValue

from protocol.record import Record
from protocol.spend import Spend


class Prompt(Record):
    system: str
    user: str
    answer_schema: dict[str, JsonValue]  # strict: every field is required, and no other is allowed


class Answer(Record):
    """What a model said, without its reasoning. The procedure that asked judges whether it is valid."""

    kind: Literal["answer"] = "answer"
    fields: dict[str, JsonValue] | None  # the JSON object in it, if it has one
    excerpt: str = ""  # how the text starts, where it has no object
    cut_off: bool = False
    model: str = ""
    spend: Spend = Spend()
