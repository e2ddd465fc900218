"""A request to a model, read alike whichever API it came by."""

import time
from dataclasses import dataclass, field
from typing import Any, Literal

Json = dict[str, Any]
Api = Literal["messages", "chat", "responses"]


@dataclass
class Call:
    api: Api
    request: Json
    headers: dict[str, str]  # names in lower case
    at: float = field(default_factory=time.monotonic)
    aborted: bool = False  # the client hung up before the reply's end

    @property
    def model(self) -> str:
        return str(self.request["model"])

    @property
    def messages(self) -> list[Json]:
        """The Responses API's items come as chat messages."""
        if self.api == "responses":
            return [_as_message(item) for item in self.request["input"] if item.get("type") != "reasoning"]
        return list(self.request["messages"])

    @property
    def room(self) -> int:
        """The longest answer that it allows."""
        limits = ("max_tokens", "max_completion_tokens", "max_output_tokens")
        return int(next(self.request[limit] for limit in limits if limit in self.request))

    @property
    def system(self) -> str:
        """The system prompt, wherever its API keeps it."""
        told = (each["content"] for each in self.messages if each["role"] == "system")
        return _text_of(self.request.get("system") or self.request.get("instructions") or next(told, None))

    @property
    def prompt(self) -> str:
        """All the text, with the tools' results."""
        system = self.request.get("system") or self.request.get("instructions")
        contents = [system, *(message.get("content") for message in self.messages)]
        return "\n\n".join(filter(None, map(_text_of, contents)))

    @property
    def tools(self) -> list[str]:
        return [tool.get("function", tool)["name"] for tool in self.request.get("tools", [])]

    @property
    def must_answer(self) -> bool:
        return self.request.get("tool_choice") in ("none", {"type": "none"})

    @property
    def results(self) -> list[str]:
        return [_text_of(block["content"]) for block in self._blocks("tool_result")]

    @property
    def images(self) -> int:
        return len(self._blocks("image", "image_url", "input_image"))

    @property
    def schema(self) -> Json | None:
        """The schema that the endpoint was asked to enforce."""
        if self.api == "messages":
            wrapper = self.request.get("output_config", {}).get("format", {})
        elif self.api == "responses":
            wrapper = self.request.get("text", {}).get("format", {})
        else:
            wrapper = self.request.get("response_format", {}).get("json_schema", {})
        return dict(wrapper["schema"]) if "schema" in wrapper else None

    def _blocks(self, *kinds: str) -> list[Json]:
        return [block for each in self.messages for block in blocks_of(each) if block["type"] in kinds]


def blocks_of(message: Json) -> list[Json]:
    """A message of either provider, in Anthropic's terms."""
    content = message.get("content") or []
    if message["role"] == "tool":
        return [{"type": "tool_result", "tool_use_id": message["tool_call_id"], "content": content}]
    uses = [{"type": "tool_use", "id": use["id"]} for use in message.get("tool_calls", [])]
    return [*([{"type": "text", "text": content}] if isinstance(content, str) else content), *uses]


def _text_of(content: str | list[Json] | None) -> str:
    if not isinstance(content, list):
        return content or ""
    texts = (block["content"] if block["type"] == "tool_result" else block.get("text") for block in content)
    return "\n\n".join(filter(None, map(_text_of, texts)))


def _as_message(item: Json) -> Json:
    match item.get("type"):
        case "function_call":
            return {"role": "assistant", "tool_calls": [{"id": item["call_id"]}]}
        case "function_call_output":
            return {"role": "tool", "tool_call_id": item["call_id"], "content": item["output"]}
    return item
