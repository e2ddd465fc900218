"""A reply as OpenAI's Responses API streams it."""

from collections.abc import Iterator

from passto.rehearsal.models_api.call import Call, Json
from passto.rehearsal.models_api.flaws import sealed
from passto.rehearsal.models_api.replies import Stream, Usage, event

INCOMPLETE = {"max_tokens": "max_output_tokens", "refusal": "content_filter"}


def events(call: Call, stream: Stream) -> Iterator[str]:
    response: Json = {"id": "resp_1", "object": "response", "model": call.model, "error": None, "usage": None}
    yield event("response.created", response=response | {"status": "in_progress"})
    for index, (begun, kind, pieces, rest) in enumerate(_items(call, stream)):
        yield event("response.output_item.added", output_index=index, item=begun)
        for piece in pieces:
            yield event(f"response.{kind}.delta", output_index=index, item_id=begun["id"], delta=piece)
        if not stream.fault:
            yield event("response.output_item.done", output_index=index, item=begun | rest)
    if stream.fault == "error_event":
        yield event("error", code="server_error", message="Overloaded", param=None)
    if stream.fault:
        return
    response |= {"usage": stream.usage and _counted(stream.usage)}
    if stream.stop == "model_context_window_exceeded":
        error = {"code": "context_length_exceeded", "message": "The input is longer than the context window."}
        yield event("response.failed", response=response | {"status": "failed", "error": error})
    elif reason := INCOMPLETE.get(stream.stop):
        why = {"status": "incomplete", "incomplete_details": {"reason": reason}}
        yield event("response.incomplete", response=response | why)
    else:
        yield event("response.completed", response=response | {"status": "completed"})


def _items(call: Call, stream: Stream) -> Iterator[tuple[Json, str, list[str], Json]]:
    """Each item as it starts, the kind of its deltas, those, and what it has once it is done."""
    turn = len(call.messages)
    if stream.reasoning:
        included = "reasoning.encrypted_content" in call.request.get("include", ())
        thought = {"type": "reasoning", "id": f"rs_{turn}", "summary": []}
        content = {"encrypted_content": sealed(call, stream.reasoning) if included else None}
        yield thought, "reasoning_summary_text", [stream.reasoning], content
    if pieces := stream.pieces():
        phase = "commentary" if stream.calls else "final_answer"
        message = {"type": "message", "id": f"msg_{turn}", "role": "assistant", "phase": phase}
        text = {"type": "output_text", "text": "".join(pieces), "annotations": []}
        yield message, "output_text", pieces, {"content": [text], "status": "completed"}
    for use, name, pieces in stream.uses(turn):
        called = {"type": "function_call", "id": f"fc_{use}", "call_id": use, "name": name, "arguments": ""}
        yield called, "function_call_arguments", pieces, {"arguments": "".join(pieces), "status": "completed"}


def _counted(usage: Usage) -> Json:
    prompt = usage.input + usage.cache_read + usage.cache_write
    return {
        "input_tokens": prompt,
        "input_tokens_details": {"cached_tokens": usage.cache_read, "cache_write_tokens": usage.cache_write},
        "output_tokens": usage.output,
        "total_tokens": prompt + usage.output,
    }
