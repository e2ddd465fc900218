"""One configured model: its warm client, its retries, and what it has shown that it accepts."""

import json
import os
import ssl
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cache
from importlib import import_module

import httpx2
import stamina

from config.proxy import proxy_for
from config.settings import Model
from protocol.failure import Cause
from protocol.reading import read_answer
from protocol.spend import Spend
from protocol.turn import Answer, Prompt
from workers.models.cost import Usage, affordable, cost, most_input, size_of, tokens_in
from workers.models.provider import Heard, Json, Provider, Stop
from workers.models.trouble import Trouble, of_connection

TRIES = 4
FIRST_WAIT = 0.25
LONGEST_WAIT = 30.0
CONNECT_TIMEOUT = 10.0
SHORTEST_ANSWER = 256  # tokens
LONGEST_EVENT = 16_000_000  # bytes: some endpoints send the whole answer as one

SCHEMA_IN_PROMPT = "{system}\n\nAnswer with one JSON object and nothing else. Its JSON Schema:\n{schema}"
# The HTTP client imports these at its first request.
LAZY_MODULES = ("httpcore2", "anyio._backends._asyncio")


@dataclass
class Tab:
    """The spend of one question, over all its tries and models."""

    cap: Spend
    on_spend: Callable[[Spend], object] | None
    spent: Spend = field(default_factory=Spend)

    def add(self, spend: Spend) -> None:
        self.spent += spend
        if self.on_spend:
            self.on_spend(spend)


class Endpoint:
    def __init__(self, model: Model) -> None:
        self.model = model
        provider = _provider_of(model)
        url = model.base_url or provider.default_url
        self._http = httpx2.AsyncClient(
            # With a transport given, the client reads no proxy variable.
            transport=httpx2.AsyncHTTPTransport(
                verify=_trust(),
                proxy=proxy_for(url, model.proxy),
                limits=httpx2.Limits(max_connections=None, max_keepalive_connections=16, keepalive_expiry=60),
            ),
            timeout=httpx2.Timeout(model.timeout, connect=min(model.timeout, CONNECT_TIMEOUT)),
        )
        self._provider = provider(model, url, self._http)
        self._formats_refused = 0
        self._ignores_schema = False

    async def close(self) -> None:
        await self._http.aclose()

    async def ask(self, prompt: Prompt, tab: Tab) -> Answer:
        """Raises Trouble. Either way, what was spent is on the tab."""
        retrying = stamina.AsyncRetryingCaller(
            attempts=TRIES, timeout=None, wait_initial=FIRST_WAIT, wait_jitter=FIRST_WAIT, wait_exp_base=3
        )

        # Takes no arguments, as stamina would log them.
        async def model_call() -> Answer:
            return await self._negotiate(prompt, tab)

        return await retrying(_wait_after, model_call)

    async def _negotiate(self, prompt: Prompt, tab: Tab) -> Answer:
        """Asks in the strictest format that the endpoint takes."""
        formats = self._provider.formats(prompt.answer_schema)
        refused = self._formats_refused
        while True:
            told = _with_schema(prompt) if refused or self._ignores_schema else prompt
            try:
                answer = await self._call(told, formats[refused], tab)
            except Trouble as trouble:
                refused += 1
                if not trouble.about_format or refused == len(formats):
                    raise
            else:
                self._formats_refused = max(self._formats_refused, refused)
                return answer

    async def _call(self, prompt: Prompt, answer_format: Json, tab: Tab) -> Answer:
        prompt_tokens = tokens_in(size_of(prompt.system + prompt.user + json.dumps(answer_format)))
        max_tokens = affordable(self.model, most_input(self.model, prompt), tab.cap - tab.spent)
        if max_tokens < min(SHORTEST_ANSWER, self.model.max_tokens):
            raise Trouble(Cause.BUDGET, "too little is left for an answer")
        body = _merged(self.model.extra_body, self._provider.body(prompt, max_tokens) | answer_format)
        heard = Heard()
        try:
            await self._listen(body, heard)
        except Trouble:
            if heard.stop is None:  # else the answer is whole, and paid for
                raise
        finally:
            if heard.started:
                tab.add(cost(self.model, _billed(heard, prompt_tokens)))
        if heard.stop is Stop.CUT_OFF and max_tokens < self.model.max_tokens:
            raise Trouble(Cause.BUDGET, f"the answer needs more than the {max_tokens} tokens that were left")
        return self._answer_in(heard, prompt)

    async def _listen(self, body: Json, heard: Heard) -> None:
        async with self._provider.open(body) as response:
            try:
                async for event in httpx2.EventSource(response, LONGEST_EVENT):
                    heard.started = True
                    if event.data:
                        self._provider.hear(event.data, heard)
            except (httpx2.RequestError, OSError) as error:
                raise of_connection(error, self.model) from None
            except (ValueError, TypeError, LookupError, AttributeError):
                raise Trouble(Cause.MODEL_UNAVAILABLE, "the stream is garbled") from None

    def _answer_in(self, heard: Heard, prompt: Prompt) -> Answer:
        match heard.stop:
            case None | Stop.BROKEN:
                raise Trouble(Cause.MODEL_UNAVAILABLE, "the stream ended early")
            case Stop.REFUSED:
                raise Trouble(Cause.MODEL_REFUSED, "the model declined to answer")
            case Stop.CONTEXT_FULL:
                raise Trouble(Cause.CONTEXT_TOO_LONG, "the context window filled up")
            case Stop.CUT_OFF | Stop.DISCARDED:
                # Neither text is read: one that stops short may be reasoning whose end never came.
                return Answer(fields=None, cut_off=heard.stop is Stop.CUT_OFF, model=self.model.model)
        properties = prompt.answer_schema.get("properties")
        names = set(properties) if isinstance(properties, dict) else set()
        fields, excerpt = read_answer("".join(heard.pieces), names)
        if (fields or excerpt) and not names.issubset(fields or ()):
            self._ignores_schema = True
        return Answer(fields=fields, excerpt=excerpt, model=self.model.model)


def preload(models: Iterable[Model]) -> None:
    """Imports what calls to these models need, and no other SDK. Safe before a fork."""
    for model in models:
        _provider_of(model)
    for name in LAZY_MODULES:
        import_module(name)
    _trust()


def _trust() -> ssl.SSLContext:
    return _load_certificates(os.environ.get("SSL_CERT_FILE"), os.environ.get("SSL_CERT_DIR"))


@cache
def _load_certificates(*variables: str | None) -> ssl.SSLContext:
    """Takes tens of milliseconds, so it is done once for each value of the variables that it reads."""
    return httpx2.create_ssl_context()


def _provider_of(model: Model) -> type[Provider]:
    # An SDK takes seconds to import, and tens of megabytes.
    if model.provider == "anthropic":
        from workers.models.anthropic_api import Messages

        return Messages
    from workers.models.openai_api import Completions

    return Completions


def _wait_after(error: BaseException) -> bool | float:
    if not isinstance(error, Trouble) or error.cause is not Cause.MODEL_UNAVAILABLE:
        return False
    return min(error.retry_after, LONGEST_WAIT) if error.retry_after else True


def _with_schema(prompt: Prompt) -> Prompt:
    schema = json.dumps(prompt.answer_schema, ensure_ascii=False, separators=(",", ":"))
    return prompt.model_copy(update={"system": SCHEMA_IN_PROMPT.format(system=prompt.system, schema=schema)})


def _merged(under: Json, over: Json) -> Json:
    """Deep, so that `output_config.effort` can stand beside `output_config.format`."""
    return under | {
        key: _merged(under[key], value)
        if isinstance(value, dict) and isinstance(under.get(key), dict)
        else value
        for key, value in over.items()
    }


def _billed(heard: Heard, prompt_tokens: int) -> Usage:
    """What the endpoint reported, with an estimate for what it did not."""
    usage = heard.usage if heard.usage.prompt else replace(heard.usage, input=prompt_tokens)
    if heard.stop and usage.output:
        return usage
    written = tokens_in(size_of("".join(heard.pieces)) + heard.reasoning_bytes)
    return replace(usage, output=max(usage.output, written))
