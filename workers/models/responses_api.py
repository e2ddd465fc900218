"""OpenAI's Responses API. Nothing is stored there, so each request carries the whole conversation."""

import json

import httpx2

from config.runtime.settings import Model
from protocol.tools import ToolCall
from protocol.turn import Prompt
from workers.models import trouble
from workers.models.features import Feature
from workers.models.openai_api import OpenAi, usage_in
from workers.models.provider import Block, Json, Stop, Streamed, merged
from workers.models.responses_turns import function_call, items
from workers.models.tool_calls import read_calls

# Keys of an `extra_body` that was written for chat completions: those with a place here, and those with none.
MOVED = {"reasoning_effort": ("reasoning", "effort"), "verbosity": ("text", "verbosity")}
CHAT_ONLY = frozenset(
    {"frequency_penalty", "presence_penalty", "logit_bias", "logprobs", "n", "prediction", "seed", "stop"}
    | {"max_tokens", "max_completion_tokens", "response_format", "stream_options", "web_search_options"}
)


class Responses(OpenAi):
    path = "/responses"

    def __init__(self, model: Model, http: httpx2.AsyncClient) -> None:
        super().__init__(model, http)
        self.maker = f"{model.model} at {self._target.host}{self.path}"
        self.extra_body = _translated(model.extra_body)

    def extras(self, prompt: Prompt) -> dict[Feature, Json]:
        return {Feature.REASONING: {"include": ["reasoning.encrypted_content"]}} if prompt.tools else {}

    def formats(self, schema: Json) -> dict[Feature, Json]:
        strict = {"type": "json_schema", "name": "answer", "strict": True, "schema": schema}
        return {
            Feature.SCHEMA: {"text": {"format": strict}},
            Feature.JSON_MODE: {"text": {"format": {"type": "json_object"}}},
        }

    def body(self, prompt: Prompt, max_tokens: int, paused: list[Json]) -> Json:
        body = {
            "model": self.model.model,
            "max_output_tokens": max_tokens,
            "input": items(prompt, self.maker),
            "stream": True,
            "store": self.extra_body.get("store", False),
        }
        if prompt.tools:
            # Left to itself, the API would make every optional argument a required one.
            body["tools"] = [
                {"type": "function", "strict": False, **tool.model_dump(exclude={"effect"})}
                for tool in prompt.tools
            ]
            if prompt.must_answer:
                body["tool_choice"] = "none"
        return body

    def turn(self, prompt: Prompt, streamed: Streamed) -> tuple[list[ToolCall], list[Json]]:
        uses = [block for block in streamed.blocks if block.fields.get("type") == "function_call"]
        calls = read_calls(prompt, map(_written, uses))
        next_call = map(function_call, calls)
        content = []
        for block in streamed.blocks:
            match item := block.fields:
                case {"type": "function_call"}:
                    content.append(item | next(next_call))
                case {"type": "message", "content": [_, *_]} | {"type": "reasoning"}:
                    content.append(item)
        if any(item["type"] == "reasoning" and not item.get("encrypted_content") for item in content):
            # Such reasoning cannot go back, and the ids of the other items would ask for it.
            kept = (item for item in content if item["type"] != "reasoning")
            content = [{key: item[key] for key in item if key != "id"} for item in kept]
        return calls, content

    def take_in(self, data: str, streamed: Streamed) -> None:
        if data.strip() == "[DONE]":  # as some gateways end it
            return
        match event := json.loads(data):
            case {"type": "response.output_text.delta", "delta": str(text)}:
                streamed.pieces.append(text)
            case {"type": "response.refusal.delta" | "response.refusal.done"}:
                streamed.stop = Stop.REFUSED
            case {"delta": str(piece)}:
                _block_of(event, streamed).pieces["delta"].append(piece)
            case {"item": dict(item)}:
                _block_of(event, streamed).fields = item
            case {"type": "response.completed" | "response.incomplete" | "response.failed", "response": end}:
                self._take_end(end, streamed)
            case {"type": "error"} | {"error": dict()}:
                raise trouble.of_event(data, self.model)

    def _take_end(self, response: Json, streamed: Streamed) -> None:
        streamed.usage = usage_in(response.get("usage") or {}, "input_tokens", "output_tokens")
        if error := response.get("error"):
            raise trouble.of_event(json.dumps({"error": error}), self.model)
        match response:
            case {"incomplete_details": {"reason": "content_filter"}}:
                streamed.stop = Stop.REFUSED
            case {"status": "incomplete"}:
                streamed.stop = streamed.stop or Stop.CUT_OFF
            case {"status": "failed"}:
                streamed.stop = Stop.BROKEN
            case _:
                streamed.stop = streamed.stop or Stop.FINISHED


def _block_of(event: Json, streamed: Streamed) -> Block:
    index = event.get("output_index")
    return streamed.block_at.get(index) or streamed.begin(index, {})


def _written(use: Block) -> tuple[str, str, str]:
    item = use.fields
    return item.get("call_id") or "", item.get("name") or "", item.get("arguments") or use.text("delta")


def _translated(extra_body: Json) -> Json:
    kept = {key: value for key, value in extra_body.items() if key not in CHAT_ONLY and key not in MOVED}
    moved = {outer: {inner: extra_body[key]} for key, (outer, inner) in MOVED.items() if key in extra_body}
    return merged(moved, kept)
