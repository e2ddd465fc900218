"""Ollama cuts a prompt that overflows its context, and answers as if it had read it all."""

import re

from protocol.failure import Cause
from protocol.turn import Prompt
from workers.models.cost import text_size, tokens_in
from workers.models.provider import Streamed
from workers.models.trouble import Trouble

_LEAST_KEPT = 1024  # tokens: half of its smallest context
_DEFAULT_CONTEXTS = (2048, 4096)  # older versions fill the context to the brim
# Each is a token at least, so their number is under any tokenizer's count.
_WORD = re.compile(r"\d{1,3}|[\u3400-\u9fff]{1,2}|[^\W\d_\u3400-\u9fff]+")


def check_all_was_read(prompt: Prompt, streamed: Streamed) -> None:
    read = streamed.usage.prompt
    if streamed.fingerprint != "fp_ollama" or read < _LEAST_KEPT:
        return
    results = (result.text for exchange in prompt.exchanges for result in exchange.results)
    words = sum(len(_WORD.findall(text)) for text in (prompt.system, prompt.user, *results))
    if read < words or (read in _DEFAULT_CONTEXTS and read < tokens_in(text_size(prompt))):
        enough = max(32_768, 2 ** (2 * words).bit_length())
        detail = f"Ollama read only {read} tokens of the prompt. Start it with OLLAMA_CONTEXT_LENGTH={enough}"
        raise Trouble(Cause.CONTEXT_TOO_LONG, detail)
