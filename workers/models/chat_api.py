"""Any endpoint that speaks OpenAI's chat completions."""

import json

import httpx2

from config.runtime.settings import Model
from protocol.tools import ToolCall
from protocol.turn import Prompt
from workers.models import trouble
from workers.models.chat_turns import messages, tool_call, with_whole_details
from workers.models.features import Feature
from workers.models.openai_api import OpenAi, usage_in
from workers.models.provider import Block, Json, Stop, Streamed
from workers.models.reading import read_arguments
from workers.models.tool_calls import read_calls

STOPS = {
    "length": Stop.CUT_OFF,
    "content_filter": Stop.REFUSED,
    "sensitive": Stop.REFUSED,
    "model_context_window_exceeded": Stop.CONTEXT_FULL,
    "error": Stop.BROKEN,
    "network_error": Stop.BROKEN,
    "insufficient_system_resource": Stop.BROKEN,
}


class Completions(OpenAi):
    path = "/chat/completions"

    def __init__(self, model: Model, http: httpx2.AsyncClient) -> None:
        super().__init__(model, http)
        self.maker = f"{model.model} at {self._target.host}"
        is_openai = self._target.host.endswith(("api.openai.com", ".openai.azure.com"))
        self._limit = "max_completion_tokens" if is_openai else "max_tokens"

    def formats(self, schema: Json) -> dict[Feature, Json]:
        strict = {"type": "json_schema", "json_schema": {"name": "answer", "strict": True, "schema": schema}}
        return {
            Feature.SCHEMA: {"response_format": strict},
            Feature.JSON_MODE: {"response_format": {"type": "json_object"}},
        }

    def body(self, prompt: Prompt, max_tokens: int, paused: list[Json]) -> Json:
        body = {
            "model": self.model.model,
            self._limit: max_tokens,
            "messages": messages(prompt, self.model.model, self.maker),
            "stream": True,
            "stream_options": self.model.extra_body.get("stream_options", {"include_usage": True}),
        }
        if prompt.tools:
            body["tools"] = [
                {
                    "type": "function",
                    "function": tool.model_dump(include={"name", "description", "parameters"}),
                }
                for tool in prompt.tools
            ]
            if prompt.must_answer:
                body["tool_choice"] = "none"
        return body

    def turn(self, prompt: Prompt, streamed: Streamed) -> tuple[list[ToolCall], list[Json]]:
        calls = read_calls(
            prompt, ((use.fields["id"], use.fields["name"], use.text("arguments")) for use in streamed.blocks)
        )
        uses = [
            tool_call(call) | use.fields["signed"] for call, use in zip(calls, streamed.blocks, strict=True)
        ]
        message = {"role": "assistant", "content": "".join(streamed.pieces) or None, "tool_calls": uses}
        return calls, [with_whole_details(message | streamed.reasoning.whole())]

    def take_in(self, data: str, streamed: Streamed) -> None:
        if data.strip() == "[DONE]":
            streamed.stop = streamed.stop or Stop.FINISHED
            return
        chunk = json.loads(data)
        if chunk.get("error"):
            raise trouble.of_event(data, self.model)
        streamed.fingerprint = chunk.get("system_fingerprint") or streamed.fingerprint
        if counted := chunk.get("usage"):
            streamed.usage = usage_in(counted, "prompt_tokens", "completion_tokens")
        for choice in (chunk.get("choices") or [])[:1]:
            delta = choice.get("delta") or {}
            streamed.pieces.append(_text_of(delta.get("content") or ""))
            if len(delta) > 1 or "content" not in delta:  # most events hold text alone
                _take_reasoning(delta, streamed.reasoning)
                for part in delta.get("tool_calls") or ():
                    _take_call(part, streamed)
            if delta.get("refusal"):
                streamed.stop = Stop.REFUSED
            if reason := choice.get("finish_reason"):
                streamed.stop = streamed.stop or STOPS.get(reason, Stop.FINISHED)


def _take_reasoning(delta: Json, reasoning: Block) -> None:
    for key in ("reasoning_content", "reasoning"):
        if isinstance(piece := delta.get(key), str):
            reasoning.pieces[key].append(piece)
    if details := delta.get("reasoning_details"):
        reasoning.fields.setdefault("reasoning_details", []).extend(details)
    reasoning.fields |= _signed(delta)


def _take_call(part: Json, streamed: Streamed) -> None:
    function = part.get("function") or {}
    call_id, name = str(part.get("id") or ""), str(function.get("name") or "")
    arguments = function.get("arguments") or ""
    arguments = arguments if isinstance(arguments, str) else json.dumps(arguments)
    use = streamed.block_at.get(part.get("index"))
    if use is None or (name and _is_another(use, call_id, name, arguments)):
        use = streamed.begin(part.get("index"), {"id": "", "name": "", "signed": {}})
    use.fields |= {"id": use.fields["id"] or call_id, "name": use.fields["name"] or name}
    use.fields["signed"] |= _signed(part)
    use.pieces["arguments"].append(arguments)


def _is_another(use: Block, call_id: str, name: str, arguments: str) -> bool:
    """Some endpoints give all calls one index or none, and some repeat the name in each piece."""
    if not use.fields["name"]:
        return False
    if name != use.fields["name"] or call_id not in ("", use.fields["id"]):
        return True
    so_far = use.text("arguments")
    return arguments.startswith("{") and so_far.endswith("}") and read_arguments(so_far) is not None


def _signed(part: Json) -> Json:
    """Gemini's thought signature."""
    return {"extra_content": part["extra_content"]} if part.get("extra_content") else {}


def _text_of(content: str | list[Json]) -> str:
    if isinstance(content, str):
        return content
    return "".join(part["text"] for part in content if part.get("type") == "text")
