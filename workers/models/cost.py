"""What a call cost, and how long an answer the budget still allows."""

import math
from dataclasses import dataclass

from config.settings import Model
from protocol.spend import Spend

MILLION = 1_000_000
BYTES_PER_TOKEN = 3  # about right for Chinese, and on the safe side for English

# Anthropic's cache rates, as multiples of the input price.
CACHE_READ = 0.1
CACHE_WRITE = 1.25
CACHE_WRITE_HOUR = 2.0


@dataclass(frozen=True)
class Usage:
    input: int = 0
    output: int = 0
    cache_read: int = 0
    cache_write: int = 0
    cache_write_hour: int = 0

    @property
    def prompt(self) -> int:
        return self.input + self.cache_read + self.cache_write + self.cache_write_hour


def size_of(text: str) -> int:
    return len(text.encode(errors="replace"))


def tokens_in(size: int) -> int:
    return math.ceil(size / BYTES_PER_TOKEN)


def cost(model: Model, usage: Usage) -> Spend:
    if model.price is None:
        return Spend(tokens=usage.prompt + usage.output)
    weighted = (
        usage.input
        + usage.cache_read * CACHE_READ
        + usage.cache_write * CACHE_WRITE
        + usage.cache_write_hour * CACHE_WRITE_HOUR
    )
    return Spend(dollars=(weighted * model.price.input + usage.output * model.price.output) / MILLION)


def affordable(model: Model, prompt_tokens: int, left: Spend) -> int:
    """The output tokens that `left` pays for after the prompt, up to the model's `max_tokens`."""
    rest = left - cost(model, Usage(input=prompt_tokens))
    if model.price is None:
        room: float = rest.tokens
    elif model.price.output:
        room = rest.dollars * MILLION / model.price.output
    else:
        room = model.max_tokens if rest.dollars >= 0 else 0
    return int(max(0, min(room, model.max_tokens)))
