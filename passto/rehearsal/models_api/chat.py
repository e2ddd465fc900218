"""A reply as OpenAI's chat completions stream it."""

import json
import re
from collections.abc import Iterator

from passto.rehearsal.models_api.call import Call
from passto.rehearsal.models_api.flaws import sealed
from passto.rehearsal.models_api.replies import Stream, error_body

FINISH_REASONS = {
    "end_turn": "stop",
    "max_tokens": "length",
    "refusal": "content_filter",
    "tool_use": "tool_calls",
}


def events(call: Call, stream: Stream) -> Iterator[str]:
    def chunk(**fields: object) -> str:
        head = {"id": "chat_1", "object": "chat.completion.chunk", "created": 0, "model": call.model}
        return f"data: {json.dumps({**head, 'system_fingerprint': stream.fingerprint, **fields})}\n\n"

    def delta(finish: str | None = None, **fields: object) -> str:
        return chunk(choices=[{"index": 0, "delta": fields, "finish_reason": finish}])

    yield delta(role="assistant")
    if stream.fragments:
        words = [{"text": word} for word in re.findall(r"\s*\S+", stream.reasoning)]
        for part in (*words, {"text": "", "signature": sealed(call, stream.reasoning)}):
            yield delta(reasoning_details=[{"type": "reasoning.text", "index": 0, **part}])
        yield delta(reasoning_details=[{"type": "reasoning.encrypted", "index": 0, "data": "opaque"}])
    elif stream.reasoning:
        yield delta(reasoning_content=stream.reasoning)
    for piece in stream.pieces():
        yield delta(content=piece)
    for index, (use, name, pieces) in enumerate(stream.uses(len(call.messages))):
        yield delta(tool_calls=[{"index": index, "id": use, "type": "function", "function": {"name": name}}])
        for piece in pieces:
            yield delta(tool_calls=[{"index": index, "function": {"arguments": piece}}])
    if stream.fault == "error_event":
        yield chunk(**error_body("Overloaded"))
    if stream.fault:
        return
    yield delta(FINISH_REASONS.get(stream.stop, stream.stop))
    if usage := stream.usage:
        prompt = usage.input + usage.cache_read + usage.cache_write
        counted = {
            "prompt_tokens": prompt,
            "completion_tokens": usage.output,
            "total_tokens": prompt + usage.output,
            "prompt_tokens_details": {
                "cached_tokens": usage.cache_read,
                "cache_write_tokens": usage.cache_write,
            },
        }
        yield chunk(choices=[], usage=counted)
    yield "data: [DONE]\n\n"
