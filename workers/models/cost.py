"""What a call cost, the most that it can cost, and how long an answer the budget still allows."""

import json
import math
from bisect import bisect_left
from dataclasses import dataclass

from config.runtime.settings import Model, Rates
from protocol.spend import Spend
from protocol.turn import Exchange, Prompt
from workers.models.features import has_tools

MILLION = 1_000_000
BYTES_PER_TOKEN = 3  # about right for Chinese, and on the safe side for English

# Multiples of the input price, where a price has no cache rates of its own.
CACHE_READ = {"anthropic": 0.1, "openai": 1.0}
CACHE_WRITE = {"anthropic": 1.25, "openai": 1.0}
CACHE_WRITE_HOUR = 2.0

SEARCH_PRICE = 0.01  # dollars
SEARCHES = 3  # in one request
ROUNDS = 3  # requests in one turn, which the provider may pause while it searches

# Allowances, in tokens, for what an endpoint adds to the text that it is sent.
FRAME = 500  # the chat template, and the words about the schema
TOOLS_FRAME = 1000
CALL_FRAME = 100
SEARCH_RESULT = 15_000
IMAGE = {"anthropic": 5000, "openai": 16_500}


@dataclass(frozen=True)
class Usage:
    input: int = 0
    output: int = 0
    cache_read: int = 0
    cache_write: int = 0
    cache_write_hour: int = 0
    searches: int = 0

    @property
    def prompt(self) -> int:
        return self.input + self.cache_read + self.cache_write + self.cache_write_hour


def size_of(text: str) -> int:
    return len(text.encode(errors="replace"))


def tokens_in(size: int) -> int:
    return math.ceil(size / BYTES_PER_TOKEN)


def cost(model: Model, usage: Usage) -> Spend:
    fees = usage.searches * SEARCH_PRICE
    if model.price is None:
        return Spend(dollars=fees, tokens=usage.prompt + usage.output)
    rates = model.price.for_prompt(usage.prompt)
    read, write = _cache_rates(model, rates)
    millionths = (
        usage.input * rates.input
        + usage.cache_read * read
        + usage.cache_write * write
        + usage.cache_write_hour * rates.input * CACHE_WRITE_HOUR
        + usage.output * rates.output
    )
    return Spend(dollars=fees + millionths / MILLION)


def size_of_json(value: object) -> int:
    return size_of(json.dumps(value, ensure_ascii=False))


def text_size(prompt: Prompt) -> int:
    tools = [(tool.name, tool.description, tool.parameters) for tool in prompt.tools]
    texts = size_of(
        prompt.system + prompt.user + prompt.closing + "".join(each.then for each in prompt.exchanges)
    )
    return texts + size_of_json([prompt.answer_schema, tools]) + sum(map(_exchange_size, prompt.exchanges))


def request_cost(model: Model, prompt: Prompt, room: int, carried: int = 0) -> Spend:
    """A bound on one request."""
    return _bound(model, _most_tokens(model, prompt) + carried, _searches(model, prompt), room)


def affordable(model: Model, prompt: Prompt, room: int, left: Spend, carried: int = 0) -> int:
    """As much of `room` as `left` is sure to pay for in one request."""
    tokens, searches = _most_tokens(model, prompt) + carried, _searches(model, prompt)

    def is_too_dear(output: int) -> bool:
        most = _bound(model, tokens, searches, output)
        return most.dollars > max(left.dollars, 0) + 1e-12 or most.tokens > max(left.tokens, 0)

    return bisect_left(range(1, room), True, key=is_too_dear) if is_too_dear(room) else room


def _cache_rates(model: Model, rates: Rates) -> tuple[float, float]:
    return (
        rates.input * CACHE_READ[model.provider] if rates.cache_read is None else rates.cache_read,
        rates.input * CACHE_WRITE[model.provider] if rates.cache_write is None else rates.cache_write,
    )


def _most_tokens(model: Model, prompt: Prompt) -> int:
    """No tokenizer makes more than one token of a byte."""
    calls = sum(len(exchange.results) for exchange in prompt.exchanges)
    return (
        text_size(prompt)
        + size_of_json(prompt.answer_schema)  # it may be both enforced and spelled out
        + size_of_json(model.extra_body)
        + FRAME
        + (TOOLS_FRAME if has_tools(prompt) else 0)
        + CALL_FRAME * calls
        + IMAGE[model.provider] * len(prompt.images)
    )


def _bound(model: Model, tokens: int, searches: int, output: int) -> Spend:
    # After each search the model reads everything again, with its own words and the results so far.
    tokens += sum(tokens + output + SEARCH_RESULT * (done + 1) for done in range(searches))
    kinds = ("input", "cache_write_hour" if "cache_control" in model.extra_body else "cache_write")
    costs = (cost(model, Usage(**{kind: tokens}, output=output, searches=searches)) for kind in kinds)
    return max(costs, key=lambda each: each.dollars)


def _searches(model: Model, prompt: Prompt) -> int:
    return SEARCHES if prompt.search and model.provider == "anthropic" and not prompt.must_answer else 0


def _exchange_size(exchange: Exchange) -> int:
    answer = exchange.answer
    rebuilt = [answer.excerpt, [(call.name, call.arguments) for call in answer.calls]]
    results = sum(size_of(result.text) for result in exchange.results)
    return max(size_of_json(answer.verbatim), size_of_json(rebuilt)) + results
