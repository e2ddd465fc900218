"""A reply as Anthropic's Messages API streams it."""

from collections.abc import Iterator

from passto.rehearsal.models_api.call import Call, Json
from passto.rehearsal.models_api.flaws import signature
from passto.rehearsal.models_api.replies import Stream, Usage, error_body, event, in_pieces


def events(call: Call, stream: Stream) -> Iterator[str]:
    usage = stream.usage or Usage(0, 0)
    counted = {
        "input_tokens": usage.input,
        "output_tokens": min(usage.output, 1),
        "cache_read_input_tokens": usage.cache_read,
        "cache_creation_input_tokens": usage.cache_write,
    }
    message = {"id": "msg_1", "type": "message", "role": "assistant", "model": call.model, "content": []}
    yield event("message_start", message={**message, "usage": counted})
    for index, (block, deltas) in enumerate(_content(call, stream)):
        yield event("content_block_start", index=index, content_block=block)
        for delta in deltas:
            yield event("content_block_delta", index=index, delta=delta)
        yield event("content_block_stop", index=index)
    if stream.fault == "error_event":
        yield event("error", **error_body("Overloaded"))
    if not stream.fault:
        total = {"output_tokens": usage.output, "server_tool_use": {"web_search_requests": stream.searches}}
        yield event("message_delta", delta={"stop_reason": stream.stop}, usage=total)
        yield event("message_stop")


def _content(call: Call, stream: Stream) -> Iterator[tuple[Json, list[Json]]]:
    """Each block as it starts, and its deltas."""

    def deltas(kind: str, key: str, pieces: list[str]) -> list[Json]:
        return [{"type": f"{kind}_delta", key: piece} for piece in pieces]

    turn = len(call.messages)
    if stream.reasoning:
        signed = deltas("signature", "signature", [signature(call, call.messages, stream.reasoning)])
        yield (
            {"type": "thinking", "thinking": ""},
            deltas("thinking", "thinking", in_pieces(stream.reasoning)) + signed,
        )
    for index in range(stream.searches):
        search: Json = {
            "type": "server_tool_use",
            "id": f"search_{turn}_{index}",
            "name": "web_search",
            "input": {},
        }
        yield search, deltas("input_json", "partial_json", ['{"query":', '"news"}'])
        yield {"type": "web_search_tool_result", "tool_use_id": search["id"], "content": []}, []
    yield {"type": "text", "text": ""}, deltas("text", "text", stream.pieces())
    for use, name, pieces in stream.uses(turn):
        yield (
            {"type": "tool_use", "id": use, "name": name, "input": {}},
            deltas("input_json", "partial_json", pieces),
        )
