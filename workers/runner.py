"""Carries out one try at an order, of whatever kind, with one agent's warm clients."""

import asyncio
from functools import partial
from importlib import import_module
from typing import TypeVar

import structlog

from config.runtime import policy
from config.runtime.secrets import scrub
from config.runtime.settings import Config
from protocol.failure import Cause, Failure
from protocol.orders import Call, Download, Legwork, PopUp, RunTool, Transcribe
from protocol.record import Record
from protocol.repositories import Visit
from protocol.tools import ToolResult
from store.files import TaskFiles
from store.orders import Claim
from store.store import Store
from workers.courier import Courier
from workers.legwork import do_legwork
from workers.losses import LossReporter
from workers.models import Models
from workers.outcome import Outcome
from workers.purse import Purse
from workers.receiver import Receiver
from workers.sender import Sender
from workers.signs import signs_of_life
from workers.thinker import Thinker
from workers.tools import Toolbox
from workers.tools.tree import Tree

log = structlog.get_logger()

R = TypeVar("R", bound=Record)


class Runner:
    def __init__(self, agent: str, store: Store, config: Config) -> None:
        token = config.agents[agent].token
        self._store = store
        self._sender = Sender(token.get_secret_value(), config.telegram) if token else None
        self._models, self._toolbox = Models(), Toolbox()
        self._thinker = Thinker(self._models, self._toolbox, LossReporter(agent, store.losses))

    async def attempt(self, config: Config, claim: Claim) -> Outcome:
        if failure := _obstacle(config, claim):
            return failure
        with signs_of_life(self._store, claim.order):
            outcome = await self._carry_out(config, claim)
        return _scrubbed(config, outcome) if isinstance(outcome, Record) else outcome

    async def close(self) -> None:
        await self._toolbox.close()
        await self._models.close()
        if self._sender:
            await self._sender.close()

    async def _carry_out(self, config: Config, claim: Claim) -> Outcome:
        order, work, store = claim.order, claim.order.work, self._store
        files = store.files.of(order.holder, config.limits.storage)
        if isinstance(work, Call):
            think = partial(self._thinker.think, config, order.agent, work, files)
            return await Purse(store.spending, config, claim, work.budget).spent_on(think)
        if isinstance(work, RunTool):
            use = partial(self._use, config, claim, work, files)
            return await Purse(store.spending, config, claim, work.budget).spent_on(use)
        if isinstance(work, Legwork):
            return await asyncio.to_thread(do_legwork, store, config.limits.storage, order.chat, work, files)
        if self._sender is None:
            return Failure(cause=Cause.NOT_ADMITTED)
        if isinstance(work, Download):
            return await Receiver(self._sender, store).receive(config, work, files)
        if isinstance(work, Transcribe):
            from workers.speech.transcriber import transcribe

            listen = partial(transcribe, config, self._sender, work.recording, claim.tries)
            return await Purse(store.spending, config, claim, work.budget).spent_on(listen)
        return await Courier(self._sender, store).carry(claim, work, files)

    async def _use(
        self, config: Config, claim: Claim, work: RunTool, files: TaskFiles, purse: Purse
    ) -> ToolResult | Failure:
        async def use(tree: Tree | None) -> ToolResult:
            return await self._toolbox.use(
                config,
                claim.order.agent,
                work.call,
                work.workspace,
                files,
                approved=work.approved,
                purse=purse,
                tree=tree,
            )

        if work.approved and work.call.name != Visit.PUBLISH:  # which finds out what an earlier try has done
            return ToolResult(text="", failed=True, unsure=True) if claim.unsure else await use(None)
        if not (work.base or (work.call.opens_repository and config.repositories)):
            return await use(None)
        visits = await asyncio.to_thread(import_module, "workers.repositories.visits")
        result: ToolResult | Failure = await visits.answer(config, claim.order, work, files, use)
        return result


def _obstacle(config: Config, claim: Claim) -> Failure | None:
    order = claim.order
    may_be_out = order.is_irrevocable and claim.unsure and order.task
    if order.expires and claim.at >= order.expires and not may_be_out:
        return Failure(cause=Cause.DEADLINE)
    if isinstance(order.work, PopUp):  # only the one who pressed sees it, and it ends their spinner
        return None
    if isinstance(order.work, Legwork):  # nothing of it leaves the store
        return None
    posting = not isinstance(order.work, Call | RunTool | Download | Transcribe)
    if reason := policy.refusal(config, order.agent, order.chat, posting=posting):
        log.warning("agent.not_admitted", agent=order.agent, chat=order.chat.id, reason=reason)
        return Failure(cause=Cause.NOT_ADMITTED, may_be_out=bool(may_be_out), untried=not claim.unsure)
    return None


def _scrubbed(config: Config, result: R) -> R:
    """A model, a tool or an error may echo a secret. This is their one way into Redis and the chat."""
    written = result.model_dump_json()
    clean = scrub(config, written)
    return result if clean == written else result.model_validate_json(clean)
