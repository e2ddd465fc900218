"""One configured model: its warm client, its retries, and what it has shown that it accepts."""

from collections.abc import Iterable
from dataclasses import dataclass

import httpx2
import stamina
import structlog

from config.runtime.settings import Model
from protocol.failure import Cause
from protocol.turn import Answer, Prompt
from workers.models.bill import Bill, billed
from workers.models.connection import warm_up
from workers.models.cost import ROUNDS, affordable, cost, most_input, size_of_json
from workers.models.features import Feature, features_of, has_tools, may_call, with_schema, without
from workers.models.provider import Json, Provider, Stop, Streamed
from workers.models.reading import read_answer, read_remark
from workers.models.trouble import Trouble, of_connection

log = structlog.get_logger()

TRIES = 4
FIRST_WAIT = 0.25
LONGEST_WAIT = 30.0
SHORTEST_ANSWER = 256  # tokens
LONGEST_EVENT = 16_000_000  # bytes: some endpoints send the whole answer as one

CACHING = {"cache_control": {"type": "ephemeral"}}


@dataclass(frozen=True)
class Request:
    """A prompt as one endpoint takes it."""

    prompt: Prompt
    options: Json
    features: set[Feature]
    priced: Prompt  # without our own notes, which the bound on its cost allows for


class Endpoint:
    def __init__(self, model: Model) -> None:
        self.model = model
        self._provider = _provider_of(model)(model)
        self._refused = set(self._provider.lacks)
        self._ignores_schema = False

    async def close(self) -> None:
        await self._provider.close()

    async def ask(self, prompt: Prompt, bill: Bill) -> Answer:
        """Raises Trouble. Either way, what was spent is on the bill."""
        retrying = stamina.AsyncRetryingCaller(
            attempts=TRIES, timeout=None, wait_initial=FIRST_WAIT, wait_jitter=FIRST_WAIT, wait_exp_base=3
        )

        # Takes no arguments, as stamina would log them.
        async def model_call() -> Answer:
            return await self._negotiate(prompt, bill)

        return await retrying(_wait_after, model_call)

    async def _negotiate(self, prompt: Prompt, bill: Bill) -> Answer:
        """Gives up one feature at a time, until the endpoint takes the request."""
        if prompt.search and self._affordable(prompt, bill) < self.model.max_tokens:
            prompt = prompt.but(search=False)  # an answer without searches is better than none
        given_up: set[Feature] = set()
        while True:
            request = self._request(prompt, self._refused | given_up)
            try:
                answer = await self._turn(request, bill)
            except Trouble as trouble:
                suspects = [feature for feature in trouble.about if feature in request.features]
                if not suspects:
                    raise
                given_up.add(suspects[0])
            else:
                self._remember(given_up)
                return answer

    def _remember(self, refused: set[Feature]) -> None:
        for feature in sorted(refused - self._refused):
            log.warning("model.feature_refused", model=self.model.model, feature=feature.value)
        self._refused |= refused

    def _request(self, asked: Prompt, refused: set[Feature]) -> Request:
        prompt = without(refused, asked)
        features = features_of(prompt)
        options: Json = {}
        apart = has_tools(prompt) and Feature.SCHEMA_WITH_TOOLS in refused
        formats = self._provider.formats(prompt.answer_schema)
        strictest = next((feature for feature in formats if feature not in refused), None)
        if strictest and not (apart and may_call(prompt)):
            options |= formats[strictest]
            features |= {strictest, Feature.SCHEMA_WITH_TOOLS} if may_call(prompt) else {strictest}
        # A write to the cache costs extra, and only a prompt with tools is likely to be sent again.
        if has_tools(prompt) and Feature.CACHE not in refused:
            options |= CACHING
            features.add(Feature.CACHE)
        if apart or strictest is not Feature.SCHEMA or self._ignores_schema:
            prompt = with_schema(prompt)
        return Request(prompt, options, features, asked.but(search=prompt.search))

    def _affordable(self, prompt: Prompt, bill: Bill, carried: int = 0) -> int:
        return affordable(self.model, most_input(self.model, prompt, carried), bill.cap - bill.spent)

    async def _turn(self, request: Request, bill: Bill) -> Answer:
        prompt = request.prompt
        content: list[Json] = []
        for _ in range(ROUNDS):
            streamed = await self._call(request, content, bill)
            if streamed.stop not in (Stop.FINISHED, Stop.PAUSED) or not may_call(prompt):
                break
            calls, more = self._provider.turn(prompt, streamed)
            content += more
            if calls:
                return Answer(
                    fields=None,
                    excerpt=read_remark("".join(streamed.pieces)),
                    model=self.model.model,
                    calls=tuple(calls),
                    verbatim=self._provider.verbatim(prompt, content),
                )
            if streamed.stop is Stop.FINISHED:
                break
        return self._answer_in(streamed, prompt)

    async def _call(self, request: Request, paused: list[Json], bill: Bill) -> Streamed:
        carried = size_of_json(paused) if paused else 0
        max_tokens = self._affordable(request.priced, bill, carried)
        if max_tokens < min(SHORTEST_ANSWER, self.model.max_tokens):
            raise Trouble(Cause.BUDGET, "too little is left for an answer")
        body = self._provider.body(request.prompt, max_tokens, paused) | request.options
        streamed = Streamed()
        try:
            await self._read_stream(_merged(self.model.extra_body, body), request, streamed)
        except Trouble as trouble:
            if streamed.stop is None or trouble.about:  # else the answer is whole, and paid for
                raise
        finally:
            if streamed.started:
                bill.add(cost(self.model, billed(streamed, request.prompt, carried, max_tokens)))
        if streamed.stop is Stop.CUT_OFF and max_tokens < self.model.max_tokens:
            raise Trouble(Cause.BUDGET, f"the answer needs more than the {max_tokens} tokens that were left")
        return streamed

    async def _read_stream(self, body: Json, request: Request, streamed: Streamed) -> None:
        async with self._provider.open(body) as response:
            try:
                async for event in httpx2.EventSource(response, LONGEST_EVENT):
                    streamed.started = True
                    if event.data:
                        self._provider.take_in(event.data, streamed)
                    if streamed.by_grammar and Feature.SCHEMA_WITH_TOOLS in request.features:
                        raise Trouble(
                            Cause.MODEL_REJECTED,
                            "the schema rules out calls",
                            about=(Feature.SCHEMA_WITH_TOOLS,),
                        )
            except (httpx2.RequestError, OSError) as error:
                raise of_connection(error, self.model) from None
            except (ValueError, TypeError, LookupError, AttributeError):
                raise Trouble(Cause.MODEL_UNAVAILABLE, "the stream is garbled") from None

    def _answer_in(self, streamed: Streamed, prompt: Prompt) -> Answer:
        match streamed.stop:
            case None | Stop.BROKEN:
                raise Trouble(Cause.MODEL_UNAVAILABLE, "the stream ended early")
            case Stop.REFUSED:
                raise Trouble(Cause.MODEL_REFUSED, "the model declined to answer")
            case Stop.CONTEXT_FULL:
                raise Trouble(Cause.CONTEXT_TOO_LONG, "the context window filled up")
            case Stop.CUT_OFF | Stop.DISCARDED | Stop.PAUSED:
                # No such text is read: one that stops short may be reasoning whose end never came.
                return Answer(fields=None, cut_off=streamed.stop is Stop.CUT_OFF, model=self.model.model)
        properties = prompt.answer_schema.get("properties")
        names = set(properties) if isinstance(properties, dict) else set()
        fields, excerpt = read_answer("".join(streamed.pieces), names)
        if (fields or excerpt) and not names.issubset(fields or ()):
            self._ignores_schema = True
        return Answer(fields=fields, excerpt=excerpt, model=self.model.model)


def preload(models: Iterable[Model]) -> None:
    """Imports what calls to these models need, and no other SDK. Safe before a fork."""
    for model in models:
        _provider_of(model)
    warm_up()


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


def _merged(under: Json, over: Json) -> Json:
    """Deep, so that `output_config.effort` can stand beside `output_config.format`."""
    return under | {
        key: _merged(under[key], value)
        if isinstance(value, dict) and isinstance(under.get(key), dict)
        else value
        for key, value in over.items()
    }
