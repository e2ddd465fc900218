"""Asks a model, then its fallbacks, and keeps a warm client for each."""

import traceback
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager

import structlog

from config.runtime.settings import Model, chain_of
from protocol.failure import Cause, Failure
from protocol.spend import Spend
from protocol.turn import Answer, Prompt
from workers.models.bill import Bill
from workers.models.cost import request_cost
from workers.models.endpoint import Endpoint
from workers.models.headroom import headroom_of
from workers.models.trouble import Trouble

log = structlog.get_logger()


class Models:
    """For any number of calls at once, on one event loop. Cancelling a call hangs up on the model."""

    def __init__(self, *, quoting: bool = False) -> None:
        """With `quoting`, the reason for going without something has the provider's own words.

        That is for test prompts alone: a reason outlives its task, and so is out of /forget's reach.
        """
        self._quoting = quoting
        self._current: dict[str, Endpoint] = {}
        self._calls: Counter[Endpoint] = Counter()  # every open endpoint, with its calls under way

    async def ask(
        self,
        models: Mapping[str, Model],
        name: str,
        prompt: Prompt,
        left: Spend,
        on_spend: Callable[[Spend], object] | None = None,
        reserve: Callable[[Spend], Awaitable[Spend]] | None = None,
    ) -> Answer | Failure:
        """`on_spend` is told each request's cost as it ends, also where the call is cancelled."""
        bill = Bill(left, on_spend, reserve)
        troubles: list[tuple[str, Trouble]] = []
        for each in chain_of(models, name):
            try:
                answer = await self._ask_one(each, models[each], prompt, bill)
            except Trouble as trouble:
                log.warning("model.failed", model=each, cause=trouble.cause.value, detail=trouble.detail)
                if trouble.cause is Cause.BUDGET:
                    return Failure(cause=trouble.cause, detail=trouble.detail, spend=bill.spent)
                troubles.append((each, trouble))
            else:
                return answer.but(spend=bill.spent)
        if not troubles:
            return Failure(cause=Cause.MODEL_REJECTED, detail=f"the config has no model named {name}")
        (_, first), *others = troubles
        detail = "; ".join([first.detail, *(f"fallback {each}: {last.detail}" for each, last in others[-1:])])
        return Failure(cause=first.cause, detail=detail, spend=bill.spent)

    def worked_around(self, name: str) -> dict[str, str]:
        return endpoint.worked_around if (endpoint := self._current.get(name)) else {}

    async def close(self) -> None:
        self._current.clear()
        while self._calls:
            endpoint, _ = self._calls.popitem()
            await endpoint.close()

    async def _ask_one(self, name: str, model: Model, prompt: Prompt, bill: Bill) -> Answer:
        try:
            async with self._endpoint(name, model) as endpoint:
                return await endpoint.ask(prompt, bill)
        except Trouble:
            raise
        except Exception as error:
            # The error's own text may quote a key, so only its kind and its place are kept.
            kind = type(error).__name__
            log.error(
                "model.crashed",
                model=name,
                error=kind,
                stack="".join(traceback.format_tb(error.__traceback__)),
            )
            raise Trouble(Cause.INTERNAL, kind) from None

    @asynccontextmanager
    async def _endpoint(self, name: str, model: Model) -> AsyncIterator[Endpoint]:
        endpoint = self._current.get(name)
        if endpoint is None or endpoint.model != model:
            endpoint = self._current[name] = Endpoint(model, quoting=self._quoting)
        self._calls[endpoint] += 1
        try:
            yield endpoint
        finally:
            self._calls[endpoint] -= 1
            await self._close_replaced()

    async def _close_replaced(self) -> None:
        """A client whose settings changed first finishes the calls that it has."""
        idle = [
            each for each, calls in self._calls.items() if calls <= 0 and each not in self._current.values()
        ]
        for endpoint in idle:
            del self._calls[endpoint]
        for endpoint in idle:
            await endpoint.close()


def first_spend(models: Mapping[str, Model], name: str, prompt: Prompt) -> Spend:
    """The most that the first request can cost."""
    return request_cost(models[name], prompt, headroom_of(models[name]).first) if name in models else Spend()


def fallback_of(models: Mapping[str, Model], name: str) -> str:
    """The model's fallback, else the model itself."""
    chain = chain_of(models, name)
    return chain[1] if len(chain) > 1 else name
