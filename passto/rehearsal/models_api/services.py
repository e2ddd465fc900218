"""Scripts that behave as particular services do, by their docs and their users' reports."""

import json
from dataclasses import replace

from passto.rehearsal.models_api.call import Call
from passto.rehearsal.models_api.replies import Error, Reply, Script, Stream, Usage

BLOCKED_REGIONS = {
    "anthropic": Error(403, "Request not allowed"),
    "openai": Error(403, "Not here", fields={"code": "unsupported_country_region_territory"}),
    "gemini": Error(400, "User location is not supported for the API use."),
}


def gpt(reply: Reply) -> Script:
    """Takes tools by the Responses API alone."""
    refusal = Error(400, "Function tools are not supported in /v1/chat/completions. Use /v1/responses.")
    return lambda call: refusal if call.api == "chat" and call.tools else reply


def glm(reply: Reply) -> Script:
    """Refuses a picture, and does not say that it is the picture."""
    refusal = Error(400, "messages.content.type 参数非法，取值范围 ['text']", fields={"code": "1210"})
    return lambda call: refusal if call.images else reply


def thinker(reply: Stream, needs: int) -> Script:
    """Is cut off unless it has room for so many tokens."""
    return lambda call: (
        reply if call.room >= needs else Stream(stop="max_tokens", usage=Usage(100, call.room))
    )


def ollama(reply: Stream, context: int = 4096) -> Script:
    """Keeps half a context of a prompt that overflows. Only the count of tokens shows it."""

    def script(call: Call) -> Stream:
        tokens = len(call.prompt.encode()) // 4
        read = tokens if tokens <= context else context // 2 + 2
        return replace(reply, fingerprint="fp_ollama", usage=Usage(read, 50))

    return script


def through_openrouter(error: Error) -> Error:
    raw = json.dumps({"error": {"message": error.message}})
    fields = {"code": error.status, "metadata": {"raw": raw, "provider_name": "Upstream"}}
    return Error(error.status, "Provider returned error", fields=fields)
