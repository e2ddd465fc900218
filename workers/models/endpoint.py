"""One configured model: its warm client, and the requests that one question takes."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

import httpx2
import stamina
import structlog

from config.runtime.settings import Model
from protocol.failure import Cause
from protocol.turn import Answer, Prompt
from workers.models.bill import Bill, billed
from workers.models.connection import client_for
from workers.models.cost import ROUNDS, affordable, cost, request_cost, size_of_json
from workers.models.features import Feature, may_call
from workers.models.headroom import USUAL
from workers.models.manners import Manners, Request
from workers.models.negotiation import Negotiation
from workers.models.provider import Json, Stop, Streamed, merged, url_of
from workers.models.reading import read_answer, read_remark
from workers.models.trouble import Trouble, of_connection
from workers.models.truncation import check_all_was_read

log = structlog.get_logger()

T = TypeVar("T")

TRIES = 4
FIRST_WAIT = 0.25
LONGEST_WAIT = 30.0
SHORTEST_ANSWER = 256  # tokens
LONGEST_EVENT = 16_000_000  # bytes: some endpoints send the whole answer as one


class Endpoint:
    def __init__(self, model: Model, *, quoting: bool) -> None:
        self.model = model
        self._http = client_for(url_of(model), model)
        self._manners = Manners(model, self._http, quoting=quoting)

    @property
    def worked_around(self) -> dict[str, str]:
        return self._manners.worked_around

    async def close(self) -> None:
        await self._http.aclose()

    async def ask(self, prompt: Prompt, bill: Bill) -> Answer:
        """Raises Trouble. Either way, what was spent is on the bill."""
        negotiation = Negotiation()
        request, room, answer = await _retried(lambda: self._negotiate(prompt, negotiation, bill))
        self._manners.learn(request, negotiation.blamed)
        if answer.cut_off:
            roomier = self._fitted(prompt, negotiation.given_up, bill, again=True)
            if (more := self._affordable(roomier, roomier.room.most, bill)) > room:
                request, answer = roomier, await self._once_more(roomier, more, bill) or answer
            elif room < request.room.first:
                raise Trouble(Cause.BUDGET, f"the answer needs more than the {room} tokens that were left")
        missed = self._manners.missed(prompt, negotiation.blamed)
        if prompt.search and not request.prompt.search and not prompt.must_answer:
            missed.setdefault(Feature.SEARCH.value, "the budget did not cover it")
        return answer.but(without=missed)

    async def _negotiate(
        self, prompt: Prompt, negotiation: Negotiation, bill: Bill
    ) -> tuple[Request, int, Answer]:
        """The request that was taken, the room that it gave, and its answer."""
        first: Trouble | None = None
        while True:
            request = self._fitted(prompt, negotiation.given_up, bill)
            room = self._affordable(request, request.room.first, bill)
            try:
                return request, room, await self._turn(request, room, bill)
            except Trouble as trouble:
                first = first or trouble
                if not negotiation.concede(trouble, request.features):
                    # The later refusals are of requests that nobody wanted.
                    raise (first if trouble.cause is Cause.MODEL_REJECTED else trouble) from None

    async def _once_more(self, request: Request, room: int, bill: Bill) -> Answer | None:
        """None where it fails, as it does when the endpoint has no such room."""
        try:
            return await _retried(lambda: self._turn(request, room, bill))
        except Trouble as trouble:
            log.warning("model.no_more_room", model=self.model.model, room=room, detail=trouble.detail)
            return None

    def _fitted(self, prompt: Prompt, given_up: set[Feature], bill: Bill, *, again: bool = False) -> Request:
        """An answer without searches is better than one that they leave no room for."""
        request = self._manners.request(prompt, given_up)
        needed = request.room.most if again else min(request.room.first, USUAL.first)
        if request.prompt.search and self._affordable(request, needed, bill) < needed:
            return self._manners.request(prompt, given_up | {Feature.SEARCH})
        return request

    def _affordable(self, request: Request, room: int, bill: Bill, carried: int = 0) -> int:
        return affordable(self.model, request.priced, room, bill.cap - bill.spent, carried)

    async def _turn(self, request: Request, room: int, bill: Bill) -> Answer:
        prompt = request.prompt
        content: list[Json] = []
        for _ in range(ROUNDS):
            streamed = await self._call(request, content, room, bill)
            if streamed.stop not in (Stop.FINISHED, Stop.PAUSED) or not may_call(prompt):
                break
            calls, more = request.provider.turn(prompt, streamed)
            content += more
            if calls:
                return Answer(
                    fields=None,
                    excerpt=read_remark("".join(streamed.pieces)),
                    model=self.model.model,
                    calls=tuple(calls),
                    verbatim=request.provider.verbatim(prompt, content),
                )
            if streamed.stop is Stop.FINISHED:
                break
        return self._answer_in(streamed, prompt)

    async def _call(self, request: Request, paused: list[Json], room: int, bill: Bill) -> Streamed:
        carried = size_of_json(paused) if paused else 0
        await bill.cover(request_cost(self.model, request.priced, room, carried))
        max_tokens = self._affordable(request, room, bill, carried)
        if max_tokens < min(SHORTEST_ANSWER, request.room.first):
            raise Trouble(Cause.BUDGET, "too little is left for an answer")
        body = request.provider.body(request.prompt, max_tokens, paused) | request.options
        streamed = Streamed()
        try:
            await self._read_stream(merged(request.provider.extra_body, body), request, streamed)
        except Trouble as trouble:
            if streamed.stop is None or trouble.about:  # else the answer is whole, and paid for
                raise
        finally:
            if streamed.started:
                bill.add(cost(self.model, billed(streamed, request.prompt, carried, max_tokens)))
        check_all_was_read(request.prompt, streamed)
        return streamed

    async def _read_stream(self, body: Json, request: Request, streamed: Streamed) -> None:
        async with request.provider.open(body) as response:
            try:
                async for event in httpx2.EventSource(response, LONGEST_EVENT):
                    if event.data:
                        request.provider.take_in(event.data, streamed)
                    streamed.started = True  # a stream that opens with a refusal costs nothing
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
            self._manners.ignores_schema = True
        return Answer(fields=fields, excerpt=excerpt, model=self.model.model)


async def _retried(attempt: Callable[[], Awaitable[T]]) -> T:
    retrying = stamina.AsyncRetryingCaller(
        attempts=TRIES, timeout=None, wait_initial=FIRST_WAIT, wait_jitter=FIRST_WAIT, wait_exp_base=3
    )

    # Takes no arguments, as stamina would log them.
    async def model_call() -> T:
        return await attempt()

    return await retrying(_wait_after, model_call)


def _wait_after(error: BaseException) -> bool | float:
    if not isinstance(error, Trouble) or error.cause is not Cause.MODEL_UNAVAILABLE:
        return False
    return min(error.retry_after, LONGEST_WAIT) if error.retry_after else True
