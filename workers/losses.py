"""Keeps the store's list of what an agent works without in step with what its turns show."""

import asyncio
from collections.abc import Iterator, Mapping
from contextlib import suppress

from config.runtime.secrets import scrub
from config.runtime.settings import Config
from protocol.turn import Answer, Prompt
from store.errors import Outage
from store.losses import Loss, Losses


class LossReporter:
    """A loss with no `why` is one that has ended. Redis is written to only when something changes."""

    def __init__(self, agent: str, losses: Losses) -> None:
        self._agent, self._losses = agent, losses
        self._reported: dict[str, bool] = {}

    async def of_tools(self, config: Config, problems: Mapping[str, str]) -> None:
        for entry, why in problems.items():
            await self._report(config, Loss(agent=self._agent, what="tool", source=entry, why=why))

    async def of_model(self, config: Config, prompt: Prompt, answer: Answer) -> None:
        for what in _needs(prompt):
            seen = {"agent": self._agent, "what": what, "source": answer.model}
            await self._report(config, Loss.model_validate(seen | {"why": answer.without.get(what, "")}))

    async def _report(self, config: Config, loss: Loss) -> None:
        if self._reported.get(loss.id) == bool(loss.why):
            return
        write = self._losses.note if loss.why else self._losses.end
        with suppress(Outage):  # the next turn tries again
            await asyncio.to_thread(write, loss.but(why=scrub(config, loss.why)))
            self._reported[loss.id] = bool(loss.why)


def _needs(prompt: Prompt) -> Iterator[str]:
    if prompt.images:
        yield "images"
    if prompt.tools and not prompt.must_answer:
        yield "tools"
    if prompt.search and not prompt.must_answer:
        yield "search"
