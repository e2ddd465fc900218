"""What a call cost, the most that it can cost, and how long an answer the budget still allows."""

import json
import math
from dataclasses import dataclass, replace

from config.runtime.settings import Model
from protocol.spend import Spend
from protocol.turn import Exchange, Prompt
from workers.models.features import has_tools

MILLION = 1_000_000
BYTES_PER_TOKEN = 3  # about right for Chinese, and on the safe side for English

# Anthropic's cache rates, as multiples of the input price.
CACHE_READ = 0.1
CACHE_WRITE = 1.25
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
    weighted = (
        usage.input
        + usage.cache_read * CACHE_READ
        + usage.cache_write * CACHE_WRITE
        + usage.cache_write_hour * CACHE_WRITE_HOUR
    )
    return Spend(dollars=fees + (weighted * model.price.input + usage.output * model.price.output) / MILLION)


def size_of_json(value: object) -> int:
    return size_of(json.dumps(value, ensure_ascii=False))


def text_size(prompt: Prompt) -> int:
    tools = [(tool.name, tool.description, tool.parameters) for tool in prompt.tools]
    texts = size_of(prompt.system + prompt.user + prompt.closing)
    return texts + size_of_json([prompt.answer_schema, tools]) + sum(map(_exchange_size, prompt.exchanges))


def most_input(model: Model, prompt: Prompt, carried: int = 0) -> Usage:
    """A bound on one request, but for its output. No tokenizer makes more than one token of a byte."""
    calls = sum(len(exchange.results) for exchange in prompt.exchanges)
    tokens = (
        text_size(prompt)
        + size_of_json(prompt.answer_schema)  # it may be both enforced and spelled out
        + size_of_json(model.extra_body)
        + FRAME
        + (TOOLS_FRAME if has_tools(prompt) else 0)
        + CALL_FRAME * calls
        + IMAGE[model.provider] * len(prompt.images)
        + carried
    )
    searches = _searches(model, prompt)
    # After each search the model reads everything again, with its own words and the results so far.
    tokens += sum(tokens + model.max_tokens + SEARCH_RESULT * (done + 1) for done in range(searches))
    if model.provider != "anthropic":
        return Usage(input=tokens)
    if "cache_control" in model.extra_body:
        return Usage(cache_write_hour=tokens, searches=searches)
    return Usage(cache_write=tokens, searches=searches)


def most_cost(model: Model, prompt: Prompt) -> Spend:
    """A bound on one try, with the requests that resume it."""
    searches = _searches(model, prompt)
    growth = model.max_tokens + searches * SEARCH_RESULT
    inputs = [most_input(model, prompt, done * growth) for done in range(ROUNDS if searches else 1)]
    return sum((cost(model, replace(usage, output=model.max_tokens)) for usage in inputs), Spend())


def affordable(model: Model, usage: Usage, left: Spend) -> int:
    """The output tokens that `left` pays for after `usage`, up to the model's `max_tokens`."""
    needed = cost(model, usage)
    rest = left - needed
    if needed.dollars and rest.dollars < 0:
        return 0
    if model.price is None:
        tokens: float = rest.tokens
    elif model.price.output:
        tokens = round(rest.dollars * MILLION / model.price.output, 6)  # or float error would take a token
    else:
        tokens = model.max_tokens
    return int(max(0, min(tokens, model.max_tokens)))


def _searches(model: Model, prompt: Prompt) -> int:
    return SEARCHES if prompt.search and model.provider == "anthropic" and not prompt.must_answer else 0


def _exchange_size(exchange: Exchange) -> int:
    answer = exchange.answer
    rebuilt = [answer.excerpt, [(call.name, call.arguments) for call in answer.calls]]
    results = sum(size_of(result.text) for result in exchange.results)
    return max(size_of_json(answer.verbatim), size_of_json(rebuilt)) + results
