"""One model call: what goes in, and what comes back."""

from typing import Literal

from pydantic import JsonValue

from protocol.record import Fixed, Free, Packed, Record
from protocol.spend import Charged
from protocol.tools import Tool, ToolCall, ToolResult


class Answer(Charged):
    """What a model said, without its reasoning. The procedure that asked judges whether it is valid."""

    kind: Literal["answer"] = "answer"
    fields: Packed | None  # the JSON object in it, if it has one
    excerpt: Free = ""  # how the text starts, where it has no object: with calls, the remark beside them
    cut_off: bool = False
    model: Fixed = ""
    calls: tuple[ToolCall, ...] = ()
    # With calls, the turn as that model wants it back, signed reasoning included. It is never shown.
    verbatim: JsonValue = None
    without: dict[Fixed, Fixed] = {}  # which of "tools", "images" and "search" it did not get, and why


class Exchange(Record):
    """A turn that called tools, and one result for each call."""

    answer: Answer
    results: tuple[ToolResult, ...]
    then: Free = ""  # follows the results, in the user's voice


class Image(Record):
    name: Free
    media_type: Fixed
    content: bytes
    after: int = 0  # how many turns with tools come before it


class Prompt(Record):
    system: Free
    user: Free
    answer_schema: dict[str, JsonValue]  # strict: every field is required, and no other is allowed
    images: tuple[Image, ...] = ()
    tools: tuple[Tool, ...] = ()
    search: bool = False  # offer the provider's own web search, where it has one
    exchanges: tuple[Exchange, ...] = ()  # follow `user`
    closing: Free = ""  # follows them, since what comes before a signed turn must not change
    must_answer: bool = False  # the tools stay listed, and may not be called

    def images_after(self, exchanges: int) -> list[Image]:
        return [image for image in self.images if image.after == exchanges]
